from dsl import *
l=L('4-1-then-and-now','Then and now',300,52,"A playground, drawn to scale. Each swing is a size larger than the last, and the largest throws you clean over the house.")
def swing(x,y,n,foot,label=True):
    l.rope(x,y,n); l.line([(x-n*.3-1,foot),(x,y),(x+n*.3+1,foot)]); l.line([(x-1.2,y),(x+1.2,y)])
    if label: l.note(x+.6,y+.4,f'L = {n}',.55)
def pit(a,b,y=3): l.box(a,0,b,y); l.spikes(a,b,y)
l.box(0,0,16,7); l.put(4,7,'P'); l.box(16,0,26,5); swing(20,13,5,5); l.box(26,0,36,7)
l.put(32,7,'C'); pit(36,47); swing(40,16,8,3); l.box(47,0,58,7)
swing(55,21,13,7,False); l.box(58,0,65,18); l.put(62,18,'C')
l.hill([(65,18),(66,18),(69,17),(79,8),(83,7),(85,7)]); l.line([(65,19.2),(69,18.4),(80,9),(85,8.2)],True)
pit(85,104); swing(92,18,10,3); l.box(104,0,114,8); l.put(109,8,'C')
pit(114,141); swing(118,17,8,3); swing(126,17,8,3,False); swing(134,17,8,3,False); l.box(141,0,152,8); l.put(146,8,'C')
pit(152,170); swing(156,21,12,3); l.box(170,0,180,12); l.wallspikes(169,4,11); l.put(175,12,'C')
pit(180,206); swing(184,22,9,3,False); swing(194,29,15,3); l.box(206,0,220,16); l.wallspikes(205,4,15); l.put(213,16,'C')
pit(220,246); swing(224,41,24,3)
l.box(246,0,256,16); l.poly([(244.5,16),(251,21),(257.5,16)],False); l.wallspikes(245,4,15); l.box(253,18,255,22)
for x in (247.5,252.5): l.line([(x,11),(x+2,11),(x+2,13.5),(x,13.5),(x,11)]); l.line([(x+1,11),(x+1,13.5)])
l.line([(250,3),(250,8),(252,8),(252,3)])
l.box(256,0,300,12); l.put(286,12,'G'); l.dim((224,1.5),(246,1.5),'22'); l.dim((36,1.5),(47,1.5),'11')
l.put(14,15,'o'); l.put(126,20,'o'); l.put(254,33,'o')
l.note(1.5,13.5,'Thursday. Ropes.',.85); l.note(1.5,12,'Touch one to catch it.\n{jump} lets go.'); l.note(28,13,'The memo does not ask\nfor a playground.')
l.note(45,13,'{up} climbs.'); l.note(60,23,'Nor for a slide.'); l.note(141,15,'Lean {left} {right} in time\nwith the swing.')
l.note(207,23,'Strictly, this one is\nagainst regulations.'); l.note(272,18,'That is my house, m.\nMind the chimney.')
l.demo(12,7,'24,R 16,R,J 26,R 24,R,J 14,R'); l.demo(148,8,'24,R 18,R,J 48,R 72,L 62,R 30,R,J 30,R')
l.save()

l=L('4-2-belfry','Belfry',38,76,"A tower of bell ropes. Each starts hanging still, and has to be rung until it throws you to the next gallery, but not so hard that it throws you at the rafters.")
l.old(); l.drop('polygon',lambda t:True)
l.poly([(0,65),(12,65),(12,70),(28,70),(28,65),(38,65),(19,75.5)],False); l.air(19,64,22,65); l.area('secret',19,64,22,65); l.area('secret',12,65,28,70)
l.box(12,64,19,65); l.note(21.2,62.9,'⁴',.9); l.note(12.6,68.7,'⁴ The deadline is tomorrow.\n   I would rather be here.',.5); l.doodle(25.5,65,1)
def bell(x,y,k): l.line([(x-1.3*k,y-1.9*k),(x-.8*k,y-1.2*k),(x-.6*k,y-.2*k),(x,y+.2*k),(x+.6*k,y-.2*k),(x+.8*k,y-1.2*k),(x+1.3*k,y-1.9*k)],True); l.line([(x-1.3*k,y-1.9*k),(x+1.3*k,y-1.9*k)])
for x,y,k in [(20,16.7,1),(22,31.7,1),(14,46.7,1),(25,46.7,.7),(20,63.5,1.5)]: bell(x,y,k)
l.note(3,7.6,'A longer rope is slower,\nand throws further.',.55); l.note(23,60.5,'The tenor bell. Its rope\ngoes all the way up.⁴',.5); l.note(11,25,'Ring it for me, m.',.55)
# two more galleries, with the same stairs as the two below
rows=[r[:] for r in l.g[19:49]]; l.shift(1,49,30); l.g[49:79]=[['.' if c=='o' else c for c in r] for r in rows]
l.air(10,55,16,62); l.box(6,58,7,62); l.air(7,58,32,62); l.air(18,66,22,72); l.spikes(18,22,65); l.air(19,66,21,70)
for x in (24,18.5,13): l.rope(x,62,6.5); bell(x,61.7,.7)
l.note(26,59,'A peal.',.55)
l.rope(15,77,10); bell(15,76.7,1); l.box(22,73,24,77); l.spikes(22,24,72); l.wallspikes(21,73,77); l.rope(26.5,77,8); bell(26.5,76.7,.8); l.air(26,76,31,77); l.note(7,74,'{down} to get under.',.55)
l.save()

l=L('4-3-catenary','Catenary',300,54,"Cross a regatta from mast to mast by the ropes that hang from the bunting, climb the lighthouse, and run down its flag line into the harbour.")
l.box(0,0,300,3); l.spikes(14,196,3); l.spikes(253,276,3); l.box(0,0,14,11); l.put(4,11,'P')
def boat(x,w,h,flag=True):
    l.poly([(x,11),(x+w,11),(x+w-2,6),(x+w-4,4),(x+4,4),(x+2,6)],False); m=x+w/2
    l.line([(m,11),(m,h)]); l.line([(m-.4,13),(m-.4,h-2),(x+.5,13),(m-.4,13)]); l.line([(m+.4,h-4),(x+w-1.5,17),(x+w,13)],True); l.line([(m+.4,13),(x+w,13)])
    l.put(int(m)+1,11,'C'); return (m,h)
def bunting(a,b,sag,*ropes):
    f=lambda x:a[1]+(b[1]-a[1])*(x-a[0])/(b[0]-a[0])-4*sag*(x-a[0])*(b[0]-x)/(b[0]-a[0])**2
    l.line([(x,f(x)) for x in [a[0]+(b[0]-a[0])*i/8 for i in range(9)]],True)
    x=a[0]+1
    while x<b[0]-2:
        if all(abs(x+.5-r)>1.2 for r in ropes): l.line([(x,f(x)),(x+.5,f(x+.5)-1.1),(x+1,f(x+1))])
        x+=2.2
    for r in ropes: l.rope(r,round(f(r),1),round(f(r)-11.8,1))
l.line([(12,11),(12,21)]); a=boat(31,11,24); bunting((12,21),a,3,18,25)
b=boat(64,12,30); bunting(a,b,5,46,55); c=boat(104,10,23); bunting(b,c,7,80,90,98)
d=boat(136,10,22); bunting(c,d,4.5,118,124.5,131); e=boat(163,10,30); bunting(d,e,1,151); bunting(e,(197,30),6,178,188)
l.box(196,0,206,11); l.put(198,11,'C'); l.box(196,15,198,36); l.box(202,11,206,38); l.put(204,38,'C'); l.line([(202,38),(202,42),(206,42),(206,38)]); l.line([(201,42),(204,45),(207,42)])
for k in (-1,0,1): l.line([(200.5,40+k*.6),(188,40+k*3)],dashed=True)
l.ribbon([(206,38),(208,38),(212,36.4),(238,12),(244,9.5),(246,9.5),(253,12.5)],1.2); l.spikes(206,253,3); l.rope(262,28,13); l.line([(262,28),(262,34),(281,34),(281,11)]); l.line([(262,34),(281,28)])
l.box(276,0,300,11); l.put(294,11,'G')
l.put(70,24,'o'); l.put(121,8,'o'); l.put(274,25,'o')
l.note(1.5,18,'A hanging chain.\nAdd flags and boats.'); l.note(58,20,'y = a cosh(x/a)',.55); l.note(101,25,'Short ones are quick.'); l.note(186,16,'Up the inside.'); l.note(208,42,'Now take the line home.'); l.note(283,17,'First in: m.')
l.save()

l=L('4-4-relaxation','Relaxation',262,40,"Each thing hands you to the next: rope to hill, hill to spring, spring to rope, rope to pen, ferry to rope. There is nothing relaxing about it.")
l.old(drop='G'); l.put(148,28,'C'); l.box(148,31,149,40); l.put(4,31,'.')
l.box(152,0,262,8); l.hill([(152,28),(154,28),(157,27),(168,17),(172,16),(173,16)],8); l.spikes(173,250,8)
l.rope(181,28,11); l.box(192,8,198,12); l.spring(195,12,width=6,stiffness=900); l.rope(204,26,9); l.box(213,8,219,17); l.wallspikes(212,9,16); l.put(216,17,'C')
l.rope(223,26,8); l.put(231,16,'%%%'); l.rope(238,27,9); l.box(250,8,262,19); l.wallspikes(249,9,18); l.put(258,19,'G'); l.put(199,24,'o')
l.note(1,28.6,'Relaxation: fix each link in turn,\nand hope the rest hold.',.55); l.note(74,24,'Everything we know, end to end.'); l.note(150,34,'Is that the time?'); l.note(247,26.5,'One problem left.\nHow hard can it be?')
l.save()
