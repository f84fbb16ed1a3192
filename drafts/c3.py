from dsl import *
l=L('3-1-small-steps','Small steps',176,84,"Climb out along Euler's steps, which get smaller as they go. Change pens at the top, and glide home down the true curve, over everything that you climbed.")
l.box(0,0,176,2); l.spikes(22,176,2); l.box(0,0,22,5); l.put(12,5,'P')
x,y=22,5
for w,gap,up,n in [(10,0,3,3),(6,3,3,4),(4,4,3,4),(3,3,2,5),(2,2,1,3)]:
    for i in range(n):
        x+=gap; y+=up
        if gap: l.box(x-gap,0,x,y-up-3); l.spikes(x-gap,x,y-up-3)
        l.box(x,0,x+w,y); x+=w
    if w>2: l.put(x-2,y,'C')
l.box(x,0,176,y); l.put(x+4,y,'C'); l.box(167,y+4,169,y+14); l.box(173,y,176,84); top=y+14
l.box(156,top-2,169,top); l.put(160,top,'C'); l.pen(164,top,True)
c=lambda x:12.5+(x-14)*.345
l.ribbon([(14,c(14)+1),(60,c(60)+1),(110,c(110)+1.5),(150,c(150)+2.6),(156,top-4)],1.2)
l.ribbon([(14,c(14)+1.5),(60,c(60)+1.5),(110,c(110)+2),(150,c(150)+3.1),(156,top-3.5)],.55,'hazard')
l.line([(22,5),(52,13.5),(88,27),(120,39),(162,53)],True,True)
def gate(x,lo,hi):
    if lo>c(x)+2: l.rect(x,c(x)+2,x+.7,lo)
    l.rect(x,hi,x+.7,hi+9)
l.box(118,56,126,57); l.put(122,57,'C')
gate(104,50,57); l.field(90,c(90)+2,96,55,0,30); gate(82,50,56)
l.box(66,44,73,45); l.put(69,45,'C')
gate(55,38,43.5); gate(46,31.5,36.5); l.field(34,c(34)+2,39,34,0,30); gate(28,29,34.5)
l.box(0,19,14,21); l.box(13,12,14,19); l.put(4,21,'G')
l.put(93,56,'o'); l.put(136,51,'.'); l.put(50,29,'o'); l.put(90,25,'.'); l.put(140,63,'o')
l.note(2,11.5,'Wednesday. Euler.',.85); l.note(2,10,'Any curve is a staircase, if you\nare in a hurry. The flag is up there.')
l.note(53,21,'Smaller steps,\nsmaller error.',.55); l.note(154,top+5,'I bought you a pen.\nIt is not a big deal.'); l.note(140,top+2.5,'This one glides. {down} drops.')
l.note(114,61,'Wind lifts it. Look at it go.'); l.note(2.5,28,'The true curve.\nWorth the climb.')
l.demo(166,top,'56,L 22,L,J 110,L 24,L,D')
l.save()

l=L('3-2-step-size','Step size',48,124,"One long fall, through chambers where the wind will not let you stop and aim. Dive when the way is clear. At the bottom, the wind gives some of it back.",'inertia-feather')
l.box(0,0,48,124); l.old(drop='P'); l.put(5,59,'C')
l.air(4,65,9,70); l.air(4,69,44,122); l.put(40,116,'P'); l.box(34,69,44,116)
l.air(10,69,34,116)
for y,a,b in [(106,18,34),(97,4,22),(88,15,34),(80,4,20)]: l.box(a,y,b,y+1); l.spikes(a,b,y+1)
l.box(4,106,8,107); l.box(28,97,34,98); l.put(31,98,'C'); l.box(4,88,9,89); l.put(6,89,'C'); l.box(9,69,34,72); l.spikes(14,34,72); l.put(11,72,'C')
l.field(9,99,28,105,14,0); l.field(9,90,28,96,-16,0); l.field(9,82,34,87,16,0); l.field(14,73,34,79,-14,0)
l.put(4,66,'.')
l.air(40,43,45,43)
l.air(34,56,45,62); l.air(30,56,34,58); l.area('secret',30,56,45,62); l.note(29,57,'³',.9)
l.note(34.6,60.6,'³ Designs for a scarf.\n   Orange won.',.5)
for i in range(3): l.doodle(39.5+i*1.9,56,.8); l.line([(39.1+i*1.9,56.5),(38.4+i*1.9,56.3+.2*i)])
l.note(31,120.3,'Down is the easy direction.'); l.note(19,113,'Halve the step, and\nhalve the error.'); l.note(10,63,'You look cold in all this wind.³')
l.note(29.5,51.6,'The wind has opinions.',.5); l.note(10.3,33,'{down} sinks through\na draught.',.45); l.note(2.6,27.8,'I should be doing\nproblem 4.',.45)
l.demo(16,31,'40,R 16,R,D 30,R')
l.save()

l=L('3-3-moving-frame','Moving frame',206,66,"The page is one machine, of belts, wheels and pistons. Each part hands you to the next, and a jump keeps the speed of the part that it left.")
l.box(0,0,206,2); l.spikes(12,196,2); l.box(0,0,12,8); l.put(4,8,'P')
def loop(pts,n,speed,w=3):
    for i in range(n): l.add('platform',path=[list(p) for p in pts],width=w,speed=speed,**({'phase':round(i/n,3)} if i else {}),loop=True,one_way=True)
def gear(x,y,r):
    n=int(r*3)*4; l.line([(x+(r+(.35 if i%4<2 else -.25))*math.cos(i*2*math.pi/n),y+(r+(.35 if i%4<2 else -.25))*math.sin(i*2*math.pi/n)) for i in range(n+1)]); l.ring(x,y,.45,n=6)
    for a in range(3): l.line([(x+k*(r-.3)*math.cos(a*math.pi/3),y+k*(r-.3)*math.sin(a*math.pi/3)) for k in(-1,1)])
def wheel(x,y,r,n,speed,cw=1):
    loop([(x+r*math.cos(-cw*i*math.pi/4),y+r*math.sin(-cw*i*math.pi/4)) for i in range(8)],n,speed); gear(x,y,r-1.6)
def belt(x0,x1,y,n,speed,w=4):
    loop([(x0,y),(x1,y),(x1,y-4),(x0,y-4)],n,speed,w); gear(x0,y-2,1.2); gear(x1,y-2,1.2)
belt(14,32,8,4,5); l.box(38,0,46,8); l.put(42,8,'C')
wheel(54,11,6,5,6); wheel(67,21,6,5,6); l.box(76,0,84,27); l.wallspikes(75,3,23); l.put(80,27,'C')
belt(86,104,27,4,9); l.box(115,0,122,26); l.wallspikes(114,3,25); l.put(118,26,'C')
l.add('platform',path=[[124.5,25.5],[124.5,33.5]],width=5,speed=15,wait=0.8); l.line([(124.5,3),(124.5,25)]); gear(124.5,20,1.6)
l.box(128,0,134,37); l.wallspikes(127,3,36); l.put(131,37,'C')
wheel(142,41,6,5,7); wheel(155,49,6,5,7); l.box(164,0,170,54); l.wallspikes(163,3,51); l.put(167,54,'C')
l.add('platform',path=[[172.5,54],[182,54]],width=5,speed=15,wait=0.6); gear(172,50,1.6); l.line([(172,52),(186,52)])
l.w=222; l.g=[r+['.']*16 for r in l.g]; l.box(196,0,222,48); l.wallspikes(195,3,47); l.put(216,48,'G')
l.put(54,11,'o'); l.put(95,21,'.'); l.put(124,40,'o'); l.put(190,58,'o')
l.note(1.5,14,'I had a spare hour, so I built\nyou a machine. Do not touch the gears.'); l.note(38,13,'All aboard.')
l.note(76,33,'Run and {jump} from a moving floor,\nand you keep its speed.'); l.note(113,32,'Upward, too.'); l.note(163,60,'v′ = v + u. Hold on to your scarf.'); l.note(202,54,'It was not a spare hour.')
l.demo(118,26,'40,R 22 26,J 24,R,J 10,R')
l.save()

l=L('3-4-error-term','Error term',44,68,"A climb in which each pen is wrong for what comes next. Springs want the heavy one and draughts the light one, and the swaps are made in mid-air.")
l.old()
l.note(2.6,10.6,'Heavy for springs, light for wind.\nNever the one I am holding.'); l.note(29.5,52.6,'error ∝ Δt,\npatience ∝ 1/error',.5); l.note(31,66,'A small error never\nhurt anybody.',.55)
l.save()
