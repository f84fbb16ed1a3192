from dsl import *
# ---- 1.1
l=L('1-1-first-steps','First steps',322,38,"Run along a graph while the pen is still drawing it. Steps, a square wave and a saw teach the jump, and then a sine grows until it throws you. Nothing here kills.")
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
l.line([(1,4),(1,17)]); l.arrow((1,16),(1,17.5)); l.note(1.4,16.6,'h',.6)
l.line([(108,12),(160,12)],dashed=True)
l.line([(108,13.5),(131,14),(159,17),(200,22),(234,28.5)],True,True)
l.note(3,12.5,'Monday. Problem 1.',.85); l.note(3,11,'A small mass, m, runs along a graph.\n{left} {right} to run, {jump} to jump.')
l.note(30,14,'Hold {jump} to go higher.')
l.note(62,15,'I did not draw legs on it.')
l.note(87,18,'It is keeping up with the pen.')
l.note(121,16.5,'Now a sine. Downhill, it gains speed.')
l.note(152,20.5,'Bigger.')
l.note(226,31.5,'Bigger. Purely for science.')
l.note(306,16,'Huh.\nIt looks pleased.')
l.demo(20,4,'14,R 12,R,J 16,R'); l.demo(34,7,'14,R 26,R,J 14,R')
l.area('unwritten',26,0,322,38)
l.save()
# ---- 1.2
l=L('1-2-amplitude','Amplitude',150,55,"The jump is as tall as the press is long: taps under the spikes, and full ones between. A hill stretches every tap, and in the last corridor the roof is an envelope that dies away.")
l.box(0,0,150,55); l.old(0,22,drop='G')
l.drop('polygon',lambda t:t['points'][0]==[52,30]); l.hill([(50,30),(52,30),(73,42.4),(74,42.6)],43)
l.air(2,10,6,29); l.air(2,3,30,13)
l.put(8,29,'C'); l.put(7,3,'C')
l.air(30,3,148,16)
l.hill([(28,13),(32,13),(50,10.2),(70,8.2),(90,6.9),(110,6.1),(124,5.8)],16.5)
l.hill([(33,12.3),(50,9.6),(70,7.6),(90,6.3),(110,5.5),(122,5.25)],13,'hazard')
l.box(14,3,19,6); l.spikes(19,23,3); l.box(23,3,27,6)
for x,n,up in [(36,5,0),(47,4,0),(58,4,0),(69,3,0),(79,3,0),(89,2,0),(98,2,0),(106,1,0),(113,1,0)]: l.spikes(x,x+n,2)
l.put(64,3,'C'); l.put(95,3,'C')
l.air(124,3,148,22); l.box(130,3,134,6); l.box(137,3,141,9); l.box(144,3,148,12); l.spikes(134,137,3); l.spikes(141,144,3); l.put(146,12,'G'); l.put(127,3,'C')
l.line([(30,3),(124,3)],dashed=True)
l.g[29-0][19]=l.g[29][19]; 
l.put(19,31,'.'); l.put(126,12,'o')
l.note(3,49.4,'Tap {jump} for a small jump.'); l.note(38.6,50.6,'Hold it for\nthe whole wave.')
l.note(75.5,41.6,'It dodges. I never\ntaught it to dodge.')
l.note(8,10,'Now let the amplitude die away.'); l.note(131,18,'Right. It can stay\nuntil I find the rubber.')
l.demo(21.5,33,'28,R 6,R,J 20,R')
l.save()
# ---- 1.3
l=L('1-3-one-way-up','One way up',128,84,"Two walls are a ladder. Each chimney asks more than the last, and they lead to a summit and one long way down.")
l.old(0,0,drop='G')
l.drop('polygon',lambda t:True); l.air(29,3,128,84)
l.air(0,50,29,84)
# the ladder goes on: bars of a chart, closer to the sky
l.box(29,0,34,40); l.box(34,0,48,34); l.spikes(34,38,34); l.box(38,34,42,40); l.spikes(42,46,34); l.box(46,34,50,56); l.box(48,0,50,34)
l.box(38,44,42,60); l.put(40,40,'C'); l.wallspikes(45,34,38)
l.put(48,56,'C'); l.box(50,0,60,50); l.spikes(50,55,50); l.box(55,50,60,72); l.box(47,61,50,75); l.wallspikes(54,63,65); l.wallspikes(50,68,69)
l.put(57,72,'C')
l.w=190; l.g=[r+['.']*62 for r in l.g]
l.hill([(60,72),(61,72),(66,70),(86,51),(91,49),(93,49),(98,51)]); l.box(98,0,106,42); l.spikes(98,106,42); l.put(108,48,'C'); l.hill([(106,48),(110,48),(115,46),(145,17),(150,15),(152,15),(159,18)])
l.box(159,0,169,9); l.spikes(159,169,9); l.box(169,0,190,14); l.put(186,14,'G')
l.put(73,24,'.'); l.g[24][73]='.'; l.put(167,25,'o')
l.put(36,62,'o'); l.put(21,11,'.'); l.put(21,11,'#'); l.box(16,11,23,13)
# the footnote
l.air(2,8,10,13); l.air(2,6,3,8) if 0 else None
l.box(2,8,10,13); l.air(20,16,28,21); l.air(16,16,20,18); l.area('secret',16,16,28,21); l.note(14.9,17.2,'¹',.9)
l.note(20.4,19.7,'¹ I did draw the legs.\n   In 2004, in this margin.',.5); l.doodle(26.5,16,.9)
l.note(2.3,7,'Push at a wall, and {jump}.\nThen the other wall.',.55)
l.note(7,19.6,'Nothing is hidden\nin these walls.¹',.5)
l.note(7.5,32.6,'I seem to have\nleft out the floor.',.5)
l.note(25,46,'It climbs. Of course it climbs.'); l.note(57,78,'What goes up…',.7); l.note(174,19,'…lands on its feet.')
l.demo(12.5,3,'22,R 14,R,J 2,R 16,L,J 2,L 16,R,J 2,R 16,L,J 2,L 16,R,J 2,R 16,L,J 2,L 16,R,J 2,R 16,L,J 20,L')
l.save()
# ---- 1.4
l=L('1-4-standing-wave','Standing wave',104,122,"Go down the page by the harmonics of one string, from the fourth to the first. It is cut at each node, and every trough is the run-up for the next cut.")
def row(y,n,D,lip,gap,way,roof=True):
    X=(lambda x:x) if way>0 else (lambda x:104-x); R=lambda p:[(X(x),v) for x,v in p][::way]
    w=82/n; x0,y0=9,y
    for i in range(n):
        a=9+i*w; b=a+w-gap; m=b-2.4*lip-1
        top=[(a,y),(max(a+2,m-1.65*D),y),(m,y-D),(m+1,y-D),(b,y-D+lip)]
        l.ribbon(R(top),1.5); nxt=y-D+lip
        l.line(R([(b,nxt),(b+gap*.45,nxt+1.6+gap*.12),(a+w,nxt)]),True,True)
        l.line(R([(a,y-.7),(a+w*.5,(y+nxt)/2+D*.55+1.5),(a+w,nxt-.7)]),True); l.ring(X(a+w),nxt-.7,.3,n=6)
        y=nxt
    y=int(y); lo,hi=sorted((X(91),X(99))); l.box(lo,y-2,hi,y); l.put(X(95),y,'C' if n>1 else 'G')
    lo,hi=sorted((X(0),X(9))); l.box(lo,y0-2,hi,y0)
    l.ribbon(R([(9,y0-D-5),(50,(y0+y)/2-D-2.5),(91,y-5)] if n>1 else [(60,y-6),(75,y-6),(91,y-5)]),.7,'hazard')
    return y
y=row(114,4,3.5,1.5,5.5,1); l.put(3,114,'P')
l.note(1.5,119,'One string, four ways.\nKeep running, and {jump} at each lip.'); l.demo(8,114,'82,R 26,R,J 20,R')
y=row(y-12,3,6,2,7.5,-1); l.note(97,97.5,'n = 3',.8); l.put(100,94,'C')
y=row(y-13,2,11,2.5,9.5,1); l.note(2,73,'n = 2',.8); l.put(3,69,'C')
y=row(y-14,1,30,4,12,-1); l.note(96.5,43,'n = 1.\nThe big one.',.7); l.put(100,38,'C'); l.note(2,20,'Bed. Stay on\nthe page, you.')
for x,y in [(95,106),(9,82),(95,52)]: l.g[y][x]='.'
l.put(49,116,'o'); l.put(47,88,'.'); l.put(62,98,'o'); l.put(17,19,'o')
l.save()
