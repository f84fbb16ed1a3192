from dsl import *
l=L('2-1-stored-energy','Stored energy',312,46,"Bounce over the bars of a histogram, up one side of the bell and under the error bars of the other. Then fit a curve to the data, and ride it out to the outlier.")
def bar(x,w,h,pad=0,spiked=False,k=900):
    l.box(x,0,x+w,h); l.line([(x,0),(x,h)])
    if pad:
        l.spring(x+w/2,h,width=pad,stiffness=k)
        if spiked: e=(w-pad)//2; l.spikes(x,x+e,h); l.spikes(x+w-e,x+w,h)
bar(0,12,4); l.put(3,4,'P')
bar(12,9,4,4); bar(21,9,10,4); bar(30,8,16); bar(38,7,12); bar(45,7,8); bar(52,9,4); l.put(56,4,'C')
bar(61,7,2,5,1); bar(68,7,6,5,1); bar(75,7,10,5,1); bar(82,7,14,5,1); bar(89,7,18,5,1); bar(96,8,23); l.put(100,23,'C')
bar(104,7,18,5,1); bar(111,7,14,5,1); bar(118,7,10,5,1); bar(125,7,6,5,1); bar(132,9,5); l.put(136,5,'C')
def err(x,y0,y1):
    l.poly([(x-1.4,y0),(x+1.4,y0),(x+1.4,y0+.5),(x+.25,y0+.5),(x+.25,y1-.5),(x+1.4,y1-.5),(x+1.4,y1),(x-1.4,y1),(x-1.4,y1-.5),(x-.25,y1-.5),(x-.25,y0+.5),(x-1.4,y0+.5)],False,'hazard')
err(118,20,27); err(125,16,23)
l.box(141,0,190,2); l.spikes(141,190,2)
for x,h in [(144,4),(153,9),(163,9),(172,14),(181,19)]: bar(x,6,h,6)
l.box(190,0,197,25); l.put(195,25,'C'); 
l.hill([(197,25),(198,25),(202,23.4),(221,8),(226,6.5),(227,6.5)])
for x in range(201,227,4): l.line([(x,0),(x,max(4,min(22,24.5-(x-200)*.95))),(x+4,max(4,min(22,24.5-(x-200)*.95)))])
l.box(227,0,292,1); l.spikes(227,292,1)
for x in (229,245,261,276): bar(x,9,3,9)
l.put(34,16,'C')
l.box(292,0,312,7); l.box(302,0,306,7); l.put(304,7,'G'); l.ring(304.5,9.3,3.6)
l.put(17,18,'o'); l.put(121,21,'o'); l.put(241,13,'o'); err(257.5,10.5,17.5)
l.note(1.5,13,'Tuesday. Springs.',.85); l.note(1.5,11.5,'Hold {jump} as you land on one.')
l.note(33,21,'Still here, m? Then you\ncan be my test mass.'); l.note(51,12,'Heights of 100 bounces:')
l.note(100,26.6,'Mind the error bars.\nLet go of {jump}, and bounce low.'); l.note(133,12,'A long tail.')
l.note(191,30,'Line of best fit. Off you go.'); l.note(295,14.5,'One outlier. It is m.')
l.demo(11,4,'5,R 22,R,J 6,R 21,R,J 13,R,J 8,R'); l.demo(101,23,'49,R 10 28,R 16 35,R 13 33,R 7 78,R')
l.save()

l=L('2-2-spring-tide','Spring tide',62,82,"Work backwards up a crossed-out proof, on words that rub out as you stand on them, to the false assumption at the top: the Moon.")
l.box(0,0,62,3); l.put(3,3,'P')
def words(k,items):
    y=5+9*k; way=1 if k%2==0 else -1
    if k:
        a,b=(0,55) if k%2 else (7,62); l.box(a+(7 if k%2 else 0),y-3,b-(0 if k%2 else 7),y-2); l.spikes(7,55,y-2)
    a=55 if way>0 else 0   # the far margin: a spring up to the next line
    l.box(a,y-3 if k else 0,a+7,y); 
    if k<6: l.spring(a+(4.5 if way>0 else 2.5),y,width=3,stiffness=900); l.put(a,y+5,'='*7); l.put(a,y+8,'='*7); e=a if way>0 else a+5; l.box(e,y+8,e+2,y+9); l.put(a if way>0 else a+6,y+9,'C')
    for x,n,w,*f in items:
        l.put(x,y-1,'%'*n); l.note(x+.1,y+(.75 if f else .25),w,.8)
        if f: l.line([(x,y+.9),(x+n-.4,y+1.15)])
        if f==['x']: l.poly([(x+.3,y),(x+n-.3,y),(x+n-.5,y+.5),(x+.5,y+.5)],False,'hazard')
    return y
words(0,[(9,4,'Hence'),(15,3,'the'),(20,3,'tide'),(26,4,'is  a'),(33,5,'spring.'),(42,3,'Q.'),(47,3,'E.'),(52,3,'D.')]); l.spikes(13,55,3)
words(1,[(49,4,'bounce.'),(42,4,'must'),(35,4,'sea'),(29,3,'the'),(22,4,'that'),(15,4,'follows'),(9,3,'it')])
words(2,[(9,4,'Surely'),(14,3,'no','x'),(17,4,'some'),(24,3,'water'),(28,3,'defies','x'),(31,3,'obeys'),(37,4,'Hooke,'),(42,3,'Boyle','x'),(45,3,'and'),(51,3,'so')])
y=words(3,[(50,3,'kx.'),(36,3,'of'),(22,3,'force'),(9,3,'a')])
for x in (44.5,30.5,16.5): l.air(int(x-1.5),y-2,int(x+1.5),y-1); l.spring(x,y-2,width=3,height=1,stiffness=900)
y=words(4,[(9,4,'it'),(19,5,'pulls'),(30,6,'on the'),(42,5,'sea'),(50,3,'with')])
for x in (15,26,38): l.put(x,y-1,'%%')
words(5,[(9+round(i*5.1),3,c) for i,c in enumerate('Therefore')])
y=words(6,[(9,5,'Assume'),(17,3,'that'),(23,3,'the'),(29,4,'Moon'),(35,3,'is'),(40,3,'on a'),(46,3,'spring.')]); l.air(55,56,62,59); l.box(50,56,62,59); l.air(50,59,62,60); l.put(52,59,'C'); l.spring(57.5,59,width=4,stiffness=900)
l.put(50,65,'%%%'); l.box(41,65,45,66); l.spring(43,66,width=4,stiffness=900)
l.disc(31,69.3,3.7,'polygon',12); l.put(31,73,'G')
for x,y,r in [(29.7,70.6,.7),(32.4,69.3,.5),(30.6,67.6,.6)]: l.ring(x,y,r,n=8)
l.line([(31,73.2)]+[(31+(-1)**i*.8,78+i*.5) for i in range(8)][:0]+[(31,73.3)]) if 0 else None
l.put(31,17,'.'); l.put(38,17,'.'); l.put(44,3,'.'); l.put(44,3,'^^'); l.put(40,5,'o'); l.put(30,38,'o'); l.put(57,70,'o')
l.note(1.2,10,'This proof is wrong. Find where.\nIt is in pencil, so do not linger.'); l.note(34,77.5,'Found it. Good eye, m.',.7)
l.demo(6,3,'10,R 16,R,J 14,R 9,R,J 24,R')
l.save()

l=L('2-3-elastic-limit','Elastic limit',140,98,"The harder the landing, the higher the throw. A plain fall is not enough for any of these wells: dive into each to get up the next, and end on a staircase of dives.")
l.old(drop='G'); l.put(29,38,'C'); l.put(72,33,'.')
def well(x0,x1,top,w,spikes=True):
    l.box(x0,top-7,x1,top-6); m=(x0+x1)/2
    if spikes: l.spikes(x0,x1,top-6); l.air(int(m-w/2),top-6,int(m+w/2),top-5)
    l.spring(m,top-6,width=w,stiffness=900)
well(15,25,38,4); l.box(8,31,15,41); l.wallspikes(15,33,40)
well(0,8,41,8,False); l.put(11,41,'C')
l.put(0,42,'====');l.put(0,45,'====');l.put(0,48,'===='); l.put(0,51,'='*7)
l.box(7,50,16,52); l.put(12,52,'C')
well(16,26,52,4); l.box(26,45,32,55); l.wallspikes(25,47,54)
well(32,42,55,4); l.box(42,48,48,58); l.wallspikes(41,50,57); l.put(45,58,'C')
well(48,59,58,5); l.put(59,60,'%%%'); l.box(59,51,63,52); l.spikes(59,63,52)
well(63,72,61,3); l.box(72,47,80,64); l.wallspikes(71,56,63); l.put(76,64,'C'); l.box(74,0,80,47)
# a staircase of pads, each too high for anything but a dive
for i in range(4): l.box(80+9*i,0,89+9*i,57+7*i); l.spring(84.5+9*i,57+7*i,width=9,stiffness=900)
l.box(116,0,140,86); l.put(134,86,'G'); l.put(84,69,'o'); l.line([(122,86),(123.5,86.4),(121,87),(124,87.3),(122.4,88.2),(126,88.4),(126,89.6),(128.5,87.6)])
l.note(1.3,13.8,'Hold {down} to dive,\nand {jump} on the pad.'); l.note(37,19.4,'v² = 2gh, plus enthusiasm')
l.note(58,34.4,'I weighed m. It is\nall enthusiasm.'); l.note(8,57,'How much can a spring take?'); l.note(73,70,'Now keep diving, m.\nFor the data.'); l.note(120,93,'Result: one bent spring,\none happy mass.')
l.demo(6,9,'14,R 19,R,J 7,R 22,D 39,R,J')
l.save()

l=L('2-4-resonance','Resonance',290,34,"A soft spring is a door: it sinks far and slowly, and carries you under a wall. The wider the wall, the more speed it takes, and a row of them has to be passed on the beat.")
l.old(drop='G'); l.put(125,8,'C')
l.box(92,0,98,7); l.box(130,0,290,2); l.spikes(133,268,2); l.box(130,19,290,34); l.box(130,0,133,8)
def door(x,w,wall=1):
    l.spring(x,3,width=w,height=4,stiffness=60,damping=0.3); l.box(int(x-wall/2),7,int(x-wall/2)+wall,19)
for x in (139.5,151.5,163.5,175.5): door(x,10)
l.box(182,0,190,9); l.put(186,9,'C')
for x in (197,211,225): door(x,11,2); l.wallspikes(x-2,14,18)
l.box(232,0,240,9); l.put(236,9,'C')
for x in (246.5,260.5): door(x,12,3); l.wallspikes(int(x-2.5),14,18)
l.box(268,0,290,9); l.put(284,9,'G'); l.put(169,17,'o'); l.put(15,14,'.')
l.air(16,21,28,26); l.air(14,19,16,23); l.air(14,16,16,19); l.area('secret',14,19,28,26); l.box(16,19,28,21)
l.drop('polygon',lambda t:t['points'][0]==[14,16]); l.poly([(17,16),(20,19),(17,19)],False); l.box(16,16,17,19); l.area('secret',14,16,16,19)
l.note(16.8,24.6,'² It hums when it bounces.\n   I have started to as well.',.5); l.doodle(25.5,21,1); l.line([(26.6,23),(26.6,24),(27.2,23.8)]); l.ring(26.45,23,.15,n=6); l.note(14.7,14.9,'²',.9)
l.note(1.2,17.6,'A wall, and a soft spring.\n{jump}, land, and keep running.²',.5); l.note(44,17,'One kick each.',.5)
l.note(63,30.6,'It stays down for π√(m/k) = 0.4 s.\nHow far can you get in that?'); l.note(91.5,14.6,'Land right by the wall,\nand keep running.',.5)
l.note(124,15,'Now on the beat.'); l.note(182.5,15,'It has better\nrhythm than I do.',.55); l.note(276,15,'Good night, m.')
l.demo(95,7,'11,R 21,R,J 73,R 26,R,J 21,R'); l.demo(5,12,'14,R 19,R,J 24 32,R 38,R,J 4,R'); l.demo(125,8,'39,R 20,R,J 38,R 46,R,J 27,R 57,R,J 24,R 52,R,J 19,R 46,R,J 20,R')
l.save()
