from dsl import *
l=L('5-1-initial-conditions','Initial conditions',268,50,"A row of coffee rings, each with a pendulum that all but fills it. They start the same way after every death, so what cannot be foreseen can still be learned. The last ring is the mug itself, and has to be climbed.")
l.box(0,0,268,2); l.spikes(12,258,2)
def ring(x,y,R,roof=True):
    "y is the height of its two doors"
    cy=y+R*math.sin(math.radians(38)); h=R*math.cos(math.radians(38))
    l.arc(x+h,cy,R,.9,218,322)
    if roof: l.arc(x+h,cy,R,.9,14,166)
    l.ring(x+h+.3,cy-.2,R+1.5,dashed=True,n=16); return x+h,cy,x+2*h
def ledge(a,b,y,flag=False):
    l.rect(a,y-1,b,y,'polygon')
    if flag: l.put(int((a+b)/2),y,'C')
l.box(0,0,12,10); l.put(4,10,'P'); ledge(12,16,10)
x,y,e=ring(16,10,7); l.pend(x,y+.6,110,150,2.2,2.2,7,.5); ledge(e,36,10,1)
x,y,e=ring(36,10,7); l.pend(x,y,120,160,3,3,8,.65); ledge(e,55,10); l.box(55,9,62,13); l.put(58,13,'C'); ledge(62,65,13)
x,y,e=ring(65,13,6); l.pend(x,y,-130,100,2.6,2.6,9,.7); ledge(e,80,13); x,y,e=ring(80,13,6); l.pend(x,y,-131,100,2.6,2.6,9,.7); ledge(e,98,13,1)
l.box(98,12,104,16); ledge(104,107,16)
x,y,e=ring(107,16,8); l.pend(x,y,140,40,3.4,3.4,8,.7); l.rect(x-1.5,y-8,x+1.5,y-7.2); ledge(e,130,16,1)
l.arc(141,11,9,1,25,155); l.pend(141,19,100,200,2.4,2.4,8,.65); l.ring(141,11,9,n=16); ledge(151,160,16,1)
for i,px in enumerate((164,172)): l.put(px-1,16+i*2,'====')
l.pend(168,22,150,60,1.8,1.8,6,.5); l.ring(168,21,5.6,n=12); ledge(177,188,21,1); l.box(188,20,194,24); l.box(194,20,200,27); l.put(197,27,'C')
x,y,e=ring(200,27,24,False); l.pend(x,y-14.5,100,150,3.6,3.6,6,1); l.ring(x,y,25,n=20)
l.box(243,0,268,35); l.wallspikes(242,3,26); l.put(256,35,'G'); l.put(238,34,'=====')
for lx,ly in [(214,20),(220,23),(214,26),(220,29),(226,30),(232,32)]: l.put(lx,ly,'===='); l.line([(lx,ly+1),(lx,ly),(lx+4,ly),(lx+4,ly+1)])
l.poly([(237,27.3),(237.6,26.6),(242,26.6),(243,27.3)],False)
l.put(21,19,'o'); l.put(141,26,'o'); l.put(219,29,'o'); l.put(219,29,'.'); l.put(113,21,'o')
l.note(1.2,17,'Friday, 3 a.m.',.85); l.note(1.2,15.5,'Last problem: find λ.\nOnly the tip hurts.'); l.note(28.5,15,'More coffee.',.55); l.note(55,19,'These two start\none degree apart.',.55)
l.note(93,20,'One degree!'); l.note(126,20,'Over this one.'); l.note(190,32,'Up the sugar lumps.\nI should wash that mug.'); l.note(245,42,'I get λ = −0.7.\nThat cannot be right.')
# a Venn diagram: three rings that overlap, and so do their pendulums
l.shift(0,186,74); l.box(186,0,260,2); l.spikes(186,260,2); l.drop('polygon',lambda t:t['points'][0]==[177,20]); ledge(177,186,21)
for i,cx in enumerate((192,203,214)):
    l.arc(cx,25.4,7,.9,*((230,310,'hazard') if i==1 else (222,318))); l.ring(cx,25.4,7.9,n=16); l.pend(cx,25,120+35*i,160-70*i,2.7,2.7,8,.65)
l.put(201,20,'%%%%%'); ledge(220,228,21,1); l.note(188,28,'Things I know',.55); l.note(200.4,28.6,'Things that\nare true',.55); l.note(212,28,'Things due at nine',.55)
for i,cx in enumerate((234,245)):
    l.arc(cx,16,5,1,35,145); l.ring(cx,16,5,n=14); l.pend(cx+5.5,23.5,-140+20*i,70,1.6,1.6,6,.45)
ledge(253,262,21,1)
l.save()

l=L('5-2-butterfly','Butterfly',156,80,"Fly a figure of eight round a butterfly, on veins that fork and fork again. The pendulums are its eyespots, and they decide which fork is yours. Then it flaps, and the storm blows you through the other wing.")
M=lambda p,m:[(156-x,y) for x,y in p][::-1] if m else p
l.disc(78,44,2.6,'polygon',12,21); l.disc(78,66.5,2.8,'polygon',8); l.rect(77.8,68,78.2,80,'polygon')
for m in (0,1):
    X=(lambda x:156-x) if m else (lambda x:x)
    def box(a,y0,b,y1,c='#'): l.box(min(X(a),X(b)),y0,max(X(a),X(b)),y1,c)
    def vein(*p): l.poly(M(list(p),m),True,'one_way')
    def eye(x,y,a,b,r,tip=.6): l.pend(X(x),y,(-1 if m else 1)*(a+m),(-1 if m else 1)*b,r/2,r/2,9,tip); l.ring(X(x),y,r+1.3,n=12)
    l.line(M([(76.5,68),(72,75),(66,77),(65,75),(66.5,74.5)],m),True)
    l.ribbon(M([(1,56),(3,66),(12,72),(34,70),(58,61),(76,54)],m),.9)
    l.ribbon(M([(13,43.6),(36,41.6),(60,42.1),(66,42.9)],m),.65,'hazard'); l.ribbon(M([(13,42.9),(36,40.9),(60,41.4),(66,42.2),(76,44)],m),.8)
    l.ribbon(M([(3,30),(10,19),(30,11),(52,11),(68,15)],m),.6,'hazard')
    box(67,45,76,47); box(40,49,45,50); box(0,30,14,32); box(39,23,44,24)
    vein((45,49.9),(50,48.6)); vein((54,47.6),(61,47)); vein((47,52.8),(53,52),(58,51))
    vein((14,49),(19,48.7)); vein((23,48.5),(28,48.6)); vein((32,49),(37,49.7)); vein((17,53),(23,52.6)); vein((28,52.5),(35,52.6)); vein((15,58),(24,57),(31,55.6)); vein((14,63),(22,61.5),(29,59))
    eye(56,51,130,170,4.2,.7); eye(31,52,110,200,4.6,.7); eye(19,53,150,80,5.2,.8)
    if m:
        l.pen(85,18.3,True); l.field(89,13,108,23,0,24); l.field(119,14,137,31,0,24); box(41,11,43,24); box(41,27,43,41); l.pen(143,32.3,False); box(26,20,29,21); box(54,16,57,17)
    else:
        vein((17,31.5),(22,30.2)); vein((26,29.3),(32,27.9)); vein((20,26.8),(25,25.6)); vein((29,24.8),(35,24)); vein((20,22.2),(27,21.3))
        vein((47,23.4),(52,22.3)); vein((57,21.6),(63,21.4)); vein((52,19.1),(57,18.5)); vein((61,18.2),(66,18))
    eye(27,27.5,120,140,4.8,.8); eye(56,22,160,100,4.2,.7)
    box(0,42,6,43) if not m else None; box(8,37,12,38) if not m else None
l.box(69,16,87,18); l.put(78,18,'C'); l.put(73,47,'P'); l.put(42,50,'C'); l.put(10,38,'C'); l.put(41,24,'C'); l.put(114,24,'C'); l.put(145,32,'C'); l.put(113,50,'C'); l.put(83,47,'G')
l.spring(152,32,width=4,stiffness=900); l.put(146,37,'='*10); l.spring(152,38,width=4,stiffness=900); l.put(144,43,'='*12); l.put(144,46,'='*12); l.put(143,49,'='*7); l.put(148,50,'C')
l.put(16,66,'o'); l.put(128,16,'o'); l.put(135,65,'o')
l.note(64,52.6,'Check it again.',.55); l.note(2,36,'Still −0.7.'); l.note(67.5,22,'A negative λ means no chaos.\nLook at it. There is chaos.',.5); l.note(82,24,'One flap, and\na storm.',.55); l.note(136,38,'Some small thing\nis throwing it off.',.5); l.note(85.5,50,'Something small.',.55)
l.save()

l=L('5-3-strange-attractor','Strange attractor',84,50,"A spiral that winds in to its centre. Erasers keep a beat and pendulums do not, and each turn has less room than the last.")
l.box(0,0,84,50); l.old(); l.box(19,16,23,18); l.box(32,16,34,18); l.put(21,18,'C'); l.put(28,17,'%'); l.drop('pendulum',lambda t:t['at'][0]==64)
l.put(38,32,'.'); l.note(3,8.4,'I am only rubbing out\nthe doubtful parts.'); l.note(10,39.6,'Every line leads back to you, m.⁵'); l.note(13,23.5,'Is it you?')
l.air(66,32,69,34); l.air(69,32,82,38); l.area('secret',66,32,82,38); l.note(65.2,32.6,'⁵',.9)
l.note(69.6,36.4,'⁵ If it is you, I would\n   rather be wrong.',.5); l.doodle(79,32,1.3)
l.save()

l=L('5-4-quod-erat','Quod erat',640,52,"The author rubs out the whole notebook, a few tiles behind you. Run back through a drawing from each of the five nights, and then take the biggest hill in it to the last line.")
def pit(a,b,y=3): l.box(a,0,b,y); l.spikes(a,b,y)
def flag(x,y): l.put(x,y,'C')
# Monday: the sine, and a pair of brackets
l.box(0,0,22,22); l.put(11,22,'P'); l.hill([(22,22),(23,22),(26,21),(35,13),(38,12),(39,12),(44,14)]); pit(44,51,7)
l.hill([(51,13),(54,13),(57,12),(63,7),(66,6),(67,6),(71,7.6)]); pit(71,77); l.box(77,0,88,7); flag(80,7); l.box(88,0,98,15); l.box(83,10,84,19); l.box(83,18,85,19); flag(94,15)
# Tuesday: words in pencil, and the histogram
pit(98,186,6)
for x,n,w in [(101,3,'Hence'),(107,3,'the'),(113,3,'tide')]: l.put(x,14,'%'*n); l.note(x+.1,15.25,w,.8)
l.box(119,0,126,14); flag(122,14)
def bar(x,h,w=5): l.box(x,0,x+w,h); l.spring(x+w/2,h,width=w,stiffness=900)
bar(129,9); bar(137,12); bar(145,15); l.box(153,0,160,20); flag(156,20); bar(164,14); bar(172,16); bar(180,18,4)
# Wednesday: the gliding pen, and the wind
l.box(186,0,198,24); flag(194,24); l.pen(190,24,True); l.box(189,26,191,40); l.box(198,0,288,14)
def post(x,y0,y1): l.box(x,y0,x+1,y1)
post(210,14,18); post(210,25,40); l.field(217,14,226,27,6,30); post(231,14,23); l.spikes(226,231,14)
l.box(239,0,247,20); flag(243,20); post(258,20,40); l.field(250,14,264,20,14,0); l.spikes(254,262,14); l.field(266,14,275,25,6,30); post(280,14,21); l.spikes(275,280,14)
# Thursday: the swings, and a boat
l.box(288,0,304,16); l.pen(295,16,False); l.box(294,18,296,40); flag(299,16); pit(304,392,7)
def swing(x,y,n): l.rope(x,y,n); l.line([(x-n*.3-1,8),(x,y),(x+n*.3+1,8)])
swing(308,25,8); l.box(316,0,321,16); swing(325,25,8); swing(333,26,9)
l.poly([(342,15),(352,15),(350,10),(348,8.2),(346,8.2),(344,10)],False); flag(346,15); l.line([(347,15),(347,29)]); l.line([(346.6,17),(346.6,27),(342.5,17),(346.6,17)]); l.line([(347,29),(356,27),(364,25.5),(371,25),(379,26),(388,29),(388,15)],True)
l.rope(356,27,11); l.put(363,14,'%%%'); l.rope(371,25,9); l.rope(379,26,10); l.box(388,0,400,15); flag(394,15)
# Friday: the coffee rings
pit(400,500,7)
def ring(x,R,a,b):
    cy=15+R*math.sin(math.radians(38)); h=R*math.cos(math.radians(38)); l.arc(x+h,cy,R,.9,218,322); l.ring(x+h,cy,R+.9,n=16); l.pend(x+h,cy,a,b,R*.36,R*.36,8,.6); return x+2*h
e=ring(400,7,120,170); l.rect(e,14,420,15,'polygon'); flag(416,15); e=ring(424,7,-140,60); l.rect(420,14,424,15,'polygon'); l.rect(e,14,441,15,'polygon')
l.box(445,0,454,15); flag(449,15); l.put(457,14,'%%%'); e=ring(464,8,100,150); l.rect(e,14,484,15,'polygon'); flag(481,15); l.put(488,14,'%%%'); l.put(494,14,'%%%')
# Euler's steps, up to the last hill
l.box(500,0,510,15); flag(505,15); x,y=510,15
for w,up in [(7,3),(7,3),(5,3),(5,3),(4,2),(3,2),(3,2),(2,1),(2,1)]: y+=up; l.box(x,0,x+w,y); x+=w
l.box(x,0,556,y); flag(552,y)
l.hill([(556,y),(557,y),(561,y-1.6),(587,9),(592,7),(594,7),(601,10)]); l.pen(596,7.6,True); pit(601,616,2); l.box(616,0,640,7); l.put(635,7,'G')
l.add('eraser',path=[[-6,0],[650,0]],size=[6,70],speed=4,lead=3.3,leash=7)
l.put(50,21,'o'); l.put(220,29,'o'); l.put(329,25,'o')
l.note(10,28,'Sorry, m.\nI need a clean page.',.8)
for x,y,t in [(56,18,'Monday, gone.'),(100,21,'Tuesday.'),(193,30,'Wednesday. You liked this pen.'),(298,22,'Thursday. Oh, the swings.'),(390,21,'Stop running. Please.'),(446,21,'You were good company.'),(546,40,'Where are you going?\nThere is only the last line.')]: l.note(x,y,t,.7)
l.save()

l=L('epilogue','The last line',160,34,"The morning after. The minus sign is pencil ground: when it is rubbed out, the game takes the red scribble away too."); l.paper=0
l.box(0,0,104,4); l.put(5,4,'P')
l.stroke([(30,3.5),(37.9,11.2)],1.5); l.stroke([(34.5,15.5),(36,14.5),(41,3.5)],1.5)
l.box(44,6,50,7); l.box(44,9,50,10); l.put(54,8,'%%%%%')
l.poly([(34,10),(35.6,12.4),(38,10)],False) if 0 else None
l.arc(67,10.2,3.4,1.3,-90,90); l.arc(67,10.2,3.4,1.3,90,270); l.disc(75,4.9,.9,'polygon'); l.stroke([(78,14.3),(85,14.3),(82,7)],1.4)
l.poly([(90,4),(92,4)]+[(92.6-(i%2)*.8,5+i*1.5) for i in range(20)]+[(89.6+(i%2)*.8,33.5-i*1.5) for i in range(20)],False,'hazard')
l.put(28,9,'==='); l.put(30,12,'==='); l.put(26,6,'===')
l.hill([(104,4),(106,4),(122,9),(124,9),(138,4),(140,4)]); l.box(140,0,160,4); l.put(152,4,'G'); l.area('unwritten',96,0,160,34)
l.line([(147,4),(147,10),(146,10),(152.5,14.5),(159,10),(158,10),(158,4)]); l.line([(147,10),(158,10)]); l.note(152,11.3,'m',1.4)
l.note(3,11,'Saturday.',.85); l.note(3,9.5,'I could not rub out the last line.\nOr you.'); l.note(50.5,14,'It is the minus that ruins it.\nI do not remember writing it.')
l.note(103,11.5,'Oh.',1.2); l.note(109,14,'It was a crumb of rubber. λ = 0.7.\nIt was right all along.'); l.note(130,13,'I have inked you in.\nNothing rubs out ink.'); l.note(147,17,'Same time on Monday?')
l.save()
