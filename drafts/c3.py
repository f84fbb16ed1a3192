from dsl import *
l=L('3-1-small-steps','Small steps',176,84,"Climb out along Euler's steps, which shrink until they are a curve. Change pens at the top, and glide home down the true answer, over everything that you climbed.")
l.box(0,0,176,2); l.box(0,0,22,5); l.put(12,5,'P')
x,y=22,5
for w,gap,up,n in [(10,0,3,3),(6,3,3,4),(4,3,2,4),(2,2,1,5)]:
    for i in range(n):
        x+=gap; y+=up
        if w==4: l.poly([(x-gap,0),(x-gap,y-up),(x+w,y),(x+w,0)] if i==n-1 else [(x-gap,0),(x-gap,y-up),(x+w,y+1.5),(x+w,0)],False); x+=w; continue
        if gap: l.box(x-gap,0,x,y-up-2); l.spikes(x-gap,x,y-up-2)
        l.box(x,0,x+w,y); x+=w
    l.put(x-(2 if w>4 else 1),y,'C')
l.hill([(x,y),(x+2,y),(x+12,y+5),(x+22,y+13),(x+25,y+14),(x+26,y+14)]); x+=26; y+=14
l.box(x,0,176,y); l.put(x+2,y,'C'); l.box(167,y+4,169,y+14); l.box(173,y,176,84); top=y+14
l.box(156,top-2,169,top); l.put(160,top,'C'); l.pen(164,top,True)
c=lambda x:15+(x-14)*.335
l.poly([(14,c(14)),(156,c(156)),(156,c(156)-1.2),(14,c(14)-1.2)],False); l.box(155,int(c(156)),156,top)
l.line([(22,5),(52,13.5),(88,27),(120,37),(162,53)],True,True)
def post(x,h): l.rect(x,c(x)-.5,x+1,c(x)+h,'polygon')
def hanging(x): l.rect(x,c(x)+3.8,x+1,c(x)+22,'polygon'); l.put(x,math.ceil(c(x+.9)),'C')
def draught(x,h): l.field(x,c(x),x+5,c(x)+h,0,30)
def scribble(a,b): l.poly([(a,c(a)),(b,c(b)),(b,c(b)+.7),(a,c(a)+.7)],False,'hazard')
scribble(140,148); hanging(130)
draught(118,11); post(112,9); scribble(113,118); hanging(97)
draught(86,12); scribble(80,86); post(79,10); hanging(65)
draught(54,11); scribble(46,53); draught(41,13); post(39,12); hanging(27); draught(16,9)
l.box(0,19,14,21); l.box(13,12,14,19); l.put(4,21,'G')
l.put(103,60,'o'); l.put(49,29,'o'); l.put(138,65,'o')
l.note(2,11.5,'Wednesday. Euler.',.85); l.note(2,10,'Any curve is a staircase, if you\nare in a hurry. The flag is up there.')
l.note(84,32,'Follow the tangent.',.55); l.note(53,21,'Smaller steps,\nsmaller error.',.55); l.note(134,46,'And in the limit…',.55); l.note(154,top+5,'I bought you a pen.\nIt is not a big deal.'); l.note(140,top+2.5,'This one glides. {down} drops.')
l.note(123.5,60,'Wind lifts it.\nLook at it go.'); l.note(2.5,28,'The true answer.\nWorth the climb.')
l.demo(166,top,'56,L 22,L,J 130,L 50,D')
l.save()

l=L('3-2-step-size','Step size',48,124,"One long fall, through chambers where the wind will not let you stop and aim. Dive when the way is clear. At the bottom, a flue blows you all the way back up.",'inertia-feather')
l.box(0,0,48,124); l.old(drop='P'); l.put(8,59,'C')
l.air(4,65,9,70); l.air(4,69,44,122); l.put(40,116,'P'); l.box(34,69,44,116)
l.air(10,69,34,116)
# each shelf's hole drops onto a step, with its flag in the only way out
for y,way,w in [(108,-1,8),(96,1,4),(84,-1,2)]:
    X=(lambda x:x) if way<0 else (lambda x:38-x)
    def box(a,y0,b,y1,c='#'): l.box(min(X(a),X(b)),y0,max(X(a),X(b)),y1,c)
    box(4+w,y,34,y+1); l.dim((X(4),y+1.6),(X(4+w),y+1.6),str(w)); box(20,y+1,27,y+2,'^'); box(4,y-4,7+w,y-3); box(5+w,y-3,6+w,y-2,'C')
l.box(28,111,34,112); l.box(9,69,34,72); l.spikes(4,4,72); l.box(4,72,28,73); l.spikes(4,24,73); l.air(9,72,34,73); l.box(9,72,24,73); l.air(4,72,9,74); l.air(4,72,34,74); l.box(9,69,34,70); l.air(9,70,34,72)
l.box(4,73,29,74); l.put(27,70,'C')
l.field(15,98,32,107,16,0); l.field(8,86,25,95,-22,0); l.field(13,76,30,83,30,0); l.field(9,70,26,73,-30,0)
l.air(4,64,9,68); l.box(0,63,4,68); l.box(9,62,10,69); l.put(13,31,'..C'); l.put(35,18,'C...'); l.box(9,54,19,55); l.box(18,49,24,51); l.put(23,51,'C'); l.box(26,51,27,53); l.air(38,45,41,47); l.put(36,46,'##'); l.put(14,38,'.')
l.air(40,43,45,43)
l.air(34,56,45,62); l.air(30,56,34,58); l.area('secret',30,56,45,62); l.note(29,57,'³',.9)
l.note(34.6,60.6,'³ Warmer scarves.\n   It wants the old one.',.5)
for i in range(3): l.doodle(39.5+i*1.9,56,.8); l.line([(39.1+i*1.9,56.5),(38.4+i*1.9,56.3+.2*i)])
l.note(31,120.3,'Down is the easy direction.'); l.note(15,115,'Halve the step.\nThen halve it again.'); l.note(11,63,'You look cold in all this wind.³')
l.note(29.5,51.6,'The wind has opinions.',.5); l.note(19.5,29.5,'{down} sinks through\na draught.',.45); l.note(2.6,27.8,'I should be doing\nproblem 4.',.45)
l.demo(16,31,'34,R 32,R,D')
l.box(23,23,32,24)
# the flue, which gives it all back
l.g=[['C' if c=='G' else c for c in r] for r in l.g]; l.shift(0,0,18); l.box(0,0,18,124); l.air(2,23,21,27); l.air(2,23,16,122); l.air(16,116,21,122); l.put(19,116,'G'); l.put(17,23,'C')
l.drop('note',lambda t:'problem 4' in t['text']); l.note(3,31,'Hot air rises.'); l.note(3,120.4,'Back where we began.\nI should be doing problem 4.')
l.field(2,23,16,66,0,8); l.field(2,66,6,70,0,8); l.field(12,67,16,71,0,8); l.field(2,71,16,116,0,8)
for y,a,b in [(38,2,9),(47,8,16),(56,2,11),(80,9,16),(89,2,11),(98,7,16),(107,2,11)]: l.box(a,y+1,b,y+2); l.spikes(a,b,y); 
l.put(3,86,'o'); l.box(6,66,16,67); l.box(2,70,12,71); l.put(9,67,'C')
l.save()

l=L('3-3-moving-frame','Moving frame',104,104,"The inside of a pocket watch, all on one beat. Belts, wheels and pistons hand you from the mainspring up to the crown, and a jump keeps the speed of the part that it left.")
T=4
def loop(pts,n,w=4,turns=1):
    length=sum(math.dist(a,b) for a,b in zip(pts,pts[1:]+pts[:1]))
    for i in range(n): l.add('platform',path=[list(p) for p in pts],width=w,speed=length/T/turns,**({'phase':round(i/n,3)} if i else {}),loop=True,one_way=True)
def gear(x,y,r):
    n=max(6,int(r*3)); at=lambda k,a:(x+k*math.cos(a*2*math.pi/n),y+k*math.sin(a*2*math.pi/n)); l.line([at(r+k,i+a) for i in range(n) for k,a in((-.3,0),(.3,.08),(.3,.42),(-.3,.5))]+[at(r-.3,0)]); l.ring(x,y,.3,n=6); r>2 and l.ring(x,y,r-.9)
    for a in range(3): l.line([(x+k*(r-.3)*math.cos(a*math.pi/3),y+k*(r-.3)*math.sin(a*math.pi/3)) for k in(-1,1)])
def wheel(x,y,r,cw=1):
    loop([(x+r*math.cos(-cw*i*math.pi/4),y+r*math.sin(-cw*i*math.pi/4)) for i in range(8)],4,4,1); gear(x,y,r-1.6)
def belt(x0,x1,y,n,turns):
    loop([(x0,y),(x1,y),(x1,y-3),(x0,y-3)],n,4,turns); gear(x0,y-1.7,1.2); gear(x1,y-1.7,1.2)
def piston(a,b,w=5):
    l.add('platform',path=[list(a),list(b)],width=w,speed=round(math.dist(a,b)/.6,2),wait=0.4); l.line([(a[0],a[1]-.6),(b[0],b[1]-.6)],dashed=True); gear(a[0],a[1]-2.8,1.4)
def ledge(a,b,y,f=None):
    l.box(a,y-1,b,y)
    if f is not None: l.put(f,y,'C')
def burr(a,b,y): l.box(a,y-1,b,y); l.spikes(a,b,y)
l.arc(52,48,45,2.5,98,270); l.arc(52,48,45,2.5,-90,82); l.ring(52,48,49,n=24); l.ring(52,99,4)
l.box(22,8,82,14) if 0 else None
ledge(19,31,20); l.put(23,20,'P'); l.poly([(22,14),(82,14),(70,5.5),(52,2),(34,5.5)],False); l.box(22,13,82,14); l.spikes(22,82,14); belt(35,47,20,3,1); ledge(51,60,20,56)
wheel(68,24,5); ledge(76,87,30,81); l.rect(76,15,77,29); piston((89.5,30),(89.5,39.6))
ledge(78,87,42,82); l.put(87,41,'='*9); l.put(10,62,'='*5); burr(22,76,35); belt(74,54,42,3,1); ledge(39,47,41,43)
wheel(31,45,5,-1); ledge(14,23,51,19); l.rect(22,36,23,50); piston((11.3,51),(11.3,60.6),4.5)
ledge(15,24,63,19); burr(24,84,56); piston((26.5,63),(35,63)); ledge(47,55,62,51); wheel(63,66,5); ledge(71,82,72,75); l.rect(71,57,72,71)
l.put(73,74,'====='); l.put(70,77,'====='); ledge(60,69,80,64); piston((57,80),(57,80.1)) if 0 else None
piston((55.5,80),(52,93.6),7); l.box(43,95,49,96); l.box(55,95,61,96); l.put(49,95,'='*6); l.put(52,96,'G')
l.put(68,24,'o'); l.put(51,46,'o'); l.put(15,70,'o')
l.note(49,73,'XII',3); l.note(88,50,'III',3); l.note(50,28,'VI',3); l.note(11,41,'IX',3); l.line([(52,48),(39,72)]); l.line([(52,48),(74,53)]); l.ring(52,48,1)
l.note(15,26.5,'I had a spare hour, so I took\nmy watch apart. For you.'); l.note(53,24.5,'All aboard.')
l.note(77.5,35,'Going up.',.55); l.note(75,47,'Mind the quick belt.'); l.note(19,69,'{jump} as it shoots, and you keep\nits speed. Hold on to your scarf.'); l.demo(26.5,63,'38 14,R 26,R,J 12,R 16,L 12'); l.note(60,86,'Out by the crown.'); l.note(58,100,'It was not a spare hour.')
l.save()

l=L('3-4-error-term','Error term',44,96,"A climb in which each pen is wrong for what comes next. Springs want the heavy one and draughts the light one, and the swaps are made in mid-air.")
l.old(drop='G'); l.put(35,61,'C'); l.box(0,68,2,96); l.box(42,68,44,96); 
l.field(39,62,42,74,0,30); l.box(2,70,38,71); l.spikes(2,31,71); l.box(15,71,27,72); l.box(22,58,30,59); l.box(21,33,29,34); l.box(33,74,34,79); l.box(5,18,11,19); l.put(24,2,'.'); l.put(24,11,'o'); l.put(34,71,'C')
for x in (25,14): l.pen(x,71.9,False)
l.pen(21,76.8,False); l.field(17,72,27,75.5,0,30); l.air(2,71,10,72); l.pen(9,73,False); l.box(8,75,10,79); l.box(8,83,10,96); l.spring(5,71,width=6,stiffness=900); l.put(2,76,'='*6); l.put(2,79,'='*6); l.put(7,80,'C')
l.box(8,79,42,80); l.spikes(11,36,80); l.box(19,80,27,81); l.pen(9,80,True); l.field(15,81,19,89,0,30); l.pen(17,90,False); l.pen(13,81.8,False); l.pen(23,84,False); l.pen(23,88.6,False); l.pen(32,88.5,False); l.field(27,81,30,88,0,30); l.box(36,80,42,86); l.wallspikes(35,81,85); l.put(39,86,'G')
l.note(29,76.5,'Now miss them.',.55)
l.note(2.6,10.6,'Heavy for springs, light for wind.\nYou always have the wrong one.'); l.note(29.5,52.6,'error ∝ Δt,\npatience ∝ 1/error',.5); l.note(32,91,'A small error never\nhurt anybody.',.55)
l.save()
