from dsl import *
# ---- 1.1
l=L('1-1-first-steps','First steps',322,38,"Run along a graph while the pen is still drawing it. Steps, a square wave, a saw and a line of dashes teach the jump, and then a sine grows until it throws you. Nothing here kills.")
l.box(0,0,24,4); l.put(4,4,'P')
l.box(24,0,31,5); l.box(31,0,38,7); l.box(38,0,47,10)
for x0,x1,y in [(47,50,8),(50,56,10),(56,60,8),(60,66,10),(66,71,8),(71,80,10)]: l.box(x0,0,x1,y)
l.poly([(80,0),(80,8),(89,11),(89,9),(98,13),(98,10),(108,15),(108,0)],False)
l.hill([(108,12),(111,12),(121,8),(131,12),(144,6),(158,15),(160,15),(176,4),(178,4),(184,6.5)])
l.hill([(184,3),(187,2),(193,3.5),(198,7),(201,7),(232,26),(236,26),(266,3),(269,3),(277,7)])
l.hill([(277,2),(283,1),(296,5),(299,5)])
l.box(299,0,322,5); l.box(304,0,309,7); l.box(309,0,322,9); l.put(317,9,'G')
l.put(291,11,'='*8); l.put(302,12,'====')
l.put(75,10,'C'); l.put(159,15,'C'); l.put(234,26,'C')
l.put(52,12,'==='); l.put(45,15,'==='); l.put(40,19,'o')
l.put(190,13,'o'); l.put(166,19,'o')
l.line([(1,4),(1,13)]); l.arrow((1,12),(1,13.5)); l.note(1.4,12.6,'h',.6)
l.line([(108,12),(160,12)],dashed=True)
l.line([(108,13.5),(131,14),(159,17),(200,22),(234,28.5)],True,True)
l.note(3,12.5,'Monday. The memo, problem 1.',.85); l.note(3,11,'A small mass, m, runs along a graph.\n{left} {right} to run, {jump} to jump.')
l.note(30,14,'Hold {jump} to go higher.')
l.note(62,15,'I did not draw legs on it.')
l.note(87,18,'It is keeping up with the pen.')
l.note(121,16.5,'Now a sine. Downhill, it gains speed.')
l.note(152,20.5,'Bigger.')
l.note(226,31.5,'Bigger. Purely for science.')
l.note(306,16,'Huh.\nIt looks pleased.')
l.demo(20,4,'14,R 12,R,J 22,R'); l.demo(34,7,'14,R 26,R,J 14,R')
l.shift(0,108,86)
# the pen runs dry: dashes, then dots, over a floor that forgives
l.box(108,0,116,13); l.put(112,13,'C'); l.box(116,0,184,9); l.box(184,0,194,12); l.put(189,12,'C')
for x,n,y in [(118,7,12),(128,6,13),(137,5,14),(145,4,15),(152,3,16),(158,3,17),(164,2,18),(169,2,19),(174,1,20)]: l.put(x,y,'='*n)
for x in (126,143,161,177): l.poly([(x-4,9),(x-2,9.4),(x,11),(x+2,9.4),(x+4,9)])
l.g[19][40]='.'; l.air(45,12,56,16); l.put(179,25,'o')
l.note(113,18.5,'The pen is running dry.'); l.note(176,16,'New pen.')
l.area('unwritten',26,0,408,38)
l.save()
# ---- 1.2
l=L('1-2-amplitude','Amplitude',150,55,"The jump is as tall as the press is long: taps under the spikes, and full ones between. A hill stretches every tap, and in the last corridor the roof is an envelope that dies away.")
l.box(0,0,150,55); l.old(0,22,drop='G')
l.drop('polygon',lambda t:t['points'][0]==[52,30]); l.hill([(50,30),(52,30),(73,42.4),(74,42.6)],43)
l.air(2,10,6,29); l.air(2,13,10,26); [l.box(a,y,a+5,y+1) for a,y in [(2,22),(5,18),(2,14)]]; l.air(2,3,30,13)
l.put(8,29,'C'); l.put(11,3,'C'); l.box(5,10,10,11); l.box(2,6,7,7); l.put(32,3,'C')
l.air(30,3,148,16); l.put(32,3,'C')
l.hill([(28,13),(32,13),(50,10.7),(70,9.1),(90,8.1),(110,7.2),(124,6.9)],16.5)
l.hill([(33,12.3),(50,10.1),(70,8.5),(90,7.5),(110,6.6),(122,6.3)],13,'hazard')
l.box(14,3,19,6); l.spikes(19,23,3); l.box(23,3,27,6)
for x,n,up in [(38,4,0),(48,4,0),(58,3,0),(69,3,0),(79,2,0),(88,2,0),(98,2,0),(106,1,0),(114,2,0)]: l.spikes(x,x+n,2)
l.put(64,3,'C'); l.put(95,3,'C')
l.air(124,3,148,22); l.box(130,3,134,6); l.box(137,3,141,9); l.box(144,3,148,12); l.spikes(134,137,3); l.spikes(141,144,3); l.put(146,12,'G'); l.put(127,3,'C')
l.line([(30,3),(124,3)],dashed=True)
l.g[29-0][19]=l.g[29][19]; 
for x0,x1,y in [(25,35,47),(61,69,49),(34,49,29)]:  # a tile more headroom under each roof
    l.air(x0,y,x1,y+1); l.spikes(x0,x1,y+1)
l.air(49,29,51,30); l.put(19,31,'.'); l.put(126,12,'o')
l.note(12,49.4,'Tap {jump} for a small jump.'); l.note(38.6,50.6,'Hold it for\nthe whole wave.')
l.note(75.5,41.6,'It dodges. I never\ntaught it to dodge.')
l.note(12,10.5,'Now let the amplitude die away.'); l.note(131,18,'Right. It can stay\nuntil I find the rubber.')
l.demo(24,44,'26,R 8,R,J 24,R')
l.save()
# ---- 1.3
l=L('1-3-one-way-up','One way up',206,96,"Two walls are a ladder, and so is any pair of brackets. Climb out of a nest of them, from bars to square ones to round ones, and slide down the integral.")
l.box(0,0,60,3); l.put(3,3,'P')
# | |
l.box(12,6,13,16); l.box(17,3,18,16); l.box(17,15,27,16); l.put(21,16,'C'); l.box(18,3,27,15); l.note(14.2,10,'m',1.2)
# [ ]
l.box(27,3,34,14); l.box(33,14,34,16)
l.box(27,19,28,31); l.box(27,19,29,20); l.box(27,30,29,31); l.box(33,16,34,31); l.box(31,16,34,17); l.box(32,30,42,31); l.put(37,31,'C')
l.box(34,3,42,30); l.note(29.3,24,'m²',1.2)
# ( )
l.box(42,3,54,29); l.box(47,29,54,31); l.box(50,31,54,46); l.poly([(48.2,31),(50,31),(50,46),(48.4,46),(49.1,42),(49.3,39),(49.1,36)],False)
def paren(x,y,h,way,bow=1.5):
    p=[(x+way*bow*(1-(2*i/6-1)**2),y+h*i/6) for i in range(7)]
    q=[(a+way*(.5+.5*(1-(2*i/6-1)**2)),b) for i,(a,b) in enumerate(p)]
    l.poly([p[0]]+p+[p[-1],q[-1]]+q[::-1]+[q[0]])
paren(43.6,34.5,13,-1,1.1); paren(47.6,31,16,1,1.1); l.box(48,46,57,47); l.put(53,47,'C'); l.box(54,3,57,46); l.note(44.2,40,'m+1',1)
# { } with a burr on each point
l.box(57,3,69,45); l.box(61,45,69,47); l.box(64,47,69,65)
l.box(57,50,58,66); l.box(57,50,59,51); l.box(63,47,64,66); l.box(61,47,64,48); l.wallspikes(58,58,59); l.wallspikes(62,54,55); l.box(56,58,57,59); l.box(64,54,65,55); l.box(62,65,72,66); l.box(57,65,59,66); l.put(67,66,'C'); l.box(69,3,72,65)
# two integral signs
l.box(72,3,83,63); l.spikes(72,83,63)
def integral(x,y,h):
    l.stroke([(x-2.2,y+1),(x-1.8,y+.2),(x-1,y),(x-.3,y+.7),(x,y+2.5),(x,y+h-2.5),(x+.3,y+h-.7),(x+1,y),][:7]+[(x+1,y+h),(x+1.8,y+h-.2),(x+2.2,y+h-1)],.8)
integral(73,69,14); integral(78.4,65.6,17); l.box(81,81,88,82); l.put(85,82,'C'); l.box(83,3,88,81); l.box(60,0,88,3)
l.hill([(88,82),(89,82),(94,80.5),(114,66),(119,64.5),(121,64.5),(126,66.5)]); l.box(126,0,133,59); l.spikes(126,133,59); l.put(137,63,'C'); l.hill([(133,63),(138,63),(143,61.5),(165,46),(170,44.5),(172,44.5),(179,47)])
l.box(179,0,187,40); l.spikes(179,187,40); l.box(187,0,206,43); l.put(202,43,'G')
l.put(189,55,'o'); l.put(25,35,'o'); l.put(70,86,'o')
l.air(18,8,27,13); l.air(17,8,18,10); l.area('secret',17,8,27,13); l.note(16.1,9.4,'¹',.9)
l.note(18.6,11.7,'¹ I did draw the legs.\n   Years ago, in a margin.',.5); l.doodle(25.6,8,.9)
l.note(1.3,9.5,'Push at a wall, and {jump}.\nThen the other wall.',.55); l.note(1.3,14,'Nothing is hidden\nin these brackets.¹',.55)
l.note(17.5,20.5,'Back in your\nbrackets, you.',.55); l.note(34,35.5,'It climbs.\nOf course it climbs.',.55); l.note(50,52,'The set of all\nways out.',.55); l.note(84,87.5,'The area under the curve…',.7); l.note(192,48.5,'…plus a constant.')
l.demo(12,3,'22,R 15,R,J 2,R 18,L,J 2,L 19,R,J 2,R 19,L,J 2,L 18,R,J 26,R')
l.save()
# ---- 1.4
l=L('1-4-standing-wave','Standing wave',104,136,"Go down the page by the harmonics of one string, from the fifth to the first. It is cut at each node, and every trough is the run-up for the next cut.")
def row(y,n,D,lip,gap,way):
    X=(lambda x:x) if way>0 else (lambda x:104-x); R=lambda p:[(X(x),v) for x,v in p][::way]
    w=82/n; y0=y
    for i in range(n):
        a=9+i*w; b=a+w-gap; m=b-2.4*lip-1
        top=[(a,y),(max(a+2,m-1.65*D),y),(m,y-D),(m+1,y-D),(b,y-D+lip)]
        l.ribbon(R(top),1.5); nxt=y-D+lip
        l.line(R([(a,y-.7),(a+w*.5,(y+nxt)/2+D*.55+1.5),(a+w,nxt-.7)]),True); l.ring(X(a+w),nxt-.7,.3,n=6)
        if i==n//2-1 and n>2: l.put(int(X(a+w+1.5)),math.ceil(nxt),'C')
        y=nxt
    y=int(y); lo,hi=sorted((X(91),X(99))); l.box(lo,y-2,hi,y); l.put(X(95),y,'C' if n>1 else 'G')
    if n>1: lo,hi=sorted((X(98),X(104))); l.box(lo,y-7,hi,y-6)
    lo,hi=sorted((X(0),X(9))); l.box(lo,y0-2,hi,y0)
    l.ribbon(R([(9,y0-D-4),(50,(y0+y)/2-D-2),(88,y-5.5),(91,y-2)] if n>1 else [(68,y-8),(80,y-7),(91,y-2)]),.7,'hazard')
    return y
y=row(128,5,2.5,1.5,4.5,1); l.put(3,128,'P')
l.note(1.5,133,'One string, five ways.\nKeep running, and {jump} at each lip.'); l.demo(8,128,'68,R 26,R,J 19,R')
y-=12; l.note(88,y+3,'n = 4',.8); l.put(100,y,'C'); l.put(55,y+3,'o'); y=row(y,4,3.5,1.5,5.5,-1)
y-=12; l.note(11,y+3,'n = 3',.8); l.put(3,y,'C'); l.put(65,y-1,'o'); y=row(y,3,6,2,7.5,1)
y-=12; l.note(88,y+3,'n = 2',.8); l.put(100,y,'C'); y=row(y,2,11,2.5,9.5,-1)
y-=12; l.note(10,y+2.5,'n = 1. The big one.',.7); l.put(3,y,'C'); y=row(y,1,30,4,12,1); l.note(97.5,y+2.5,'Bed. Stay on\nthe page, you.'); l.put(88,y+8,'o')
l.save()
