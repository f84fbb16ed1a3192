from dsl import *
def old(file,name,idea=None):
    t=subprocess.check_output(['git','show','8589b52:levels/proofs/'+file+'.toml'],text=True)
    l=L('proofs/'+file,name,32,18,idea or ' '.join(r[2:] for r in t.split('format')[0].splitlines()),tomllib.loads(t)['jump']); l.old(notes=True); return l
for f,n in [('1-1-by-induction','By induction'),('1-2-by-descent','By descent'),('2-1-by-contradiction','By contradiction'),('2-2-by-exhaustion','By exhaustion'),('3-1-by-substitution','By substitution'),('4-1-by-construction','By construction'),('4-2-by-recurrence','By recurrence'),('5-1-by-cases','By cases'),('5-2-left-to-the-reader','Left to the reader')]:
    l=old(f,n); k=f[:3]
    S=lambda *cells:[l.put(x,y,'^') for x,y in cells]
    if k=='1-1': S((5,10),(5,11),(16,8),(16,7),(22,12),(22,13),(26,5),(26,6)); l.air(19,2,20,4); S((19,1))
    if k=='1-2': l.air(26,2,27,5); l.air(25,2,26,3); S((26,1),(26,2),(26,3),(30,5),(30,6),(23,16),(22,16),(21,16))
    if k=='2-1':
        l.box(17,12,21,13); l.spikes(17,21,11); l.box(24,11,28,13); l.spikes(24,28,10); l.box(5,8,13,9); l.spikes(5,13,7); l.air(7,1,9,2); l.air(13,1,15,2); S((7,1),(8,1),(13,1),(14,1)); l.box(7,1,8,2); l.box(14,1,15,2)
        for t in [t for kind,t in l.t if kind=='spring'][:2]: t['width']=1; t['at'][0]+=-.5 if t['at'][0]<10 else .5
        l.air(30,9,31,10); l.put(29,9,'G')
    if k=='2-2':
        l.air(1,2,31,3); l.box(1,2,4,3); [l.put(x,2,'%') for x in (9,15,21,27)]; l.box(10,8,23,9); l.spikes(10,23,7)
        l.air(4,11,24,12); [l.put(x,11,'%') for x in (9,15,21)]; l.spikes(6,22,16); l.air(3,11,4,12); S((3,11)); l.air(26,2,29,3); l.put(28,2,'%')
    if k=='3-1':
        l=L('proofs/'+f,n,32,18,"Out along the floor and back along the shelf, changing pens in mid-air four times.")
        l.box(0,0,32,18); l.air(1,1,31,17); l.spikes(4,31,1); l.box(1,1,4,4); l.put(2,4,'P'); l.put(10,3,'=')
        l.box(1,9,26,10); l.spikes(12,24,8); l.pen(12.5,5.6,True); l.box(24,1,31,3); l.pen(25,3.4,False); l.spring(29,3,width=3,stiffness=900); l.put(27,8,'===='); l.put(28,11,'===')
        l.spikes(5,26,10); l.box(1,10,5,11); l.put(2,11,'G'); l.air(4,10,5,11); S((4,10),(17,2),(17,3)); l.box(17,1,18,3); l.box(20,7,21,9); S((20,6)); l.put(22,11,'='); l.put(15,11,'='); l.pen(11.5,14,True); l.pen(8,11.6,False); l.spikes(4,27,16)
        l.note(1.3,7.8,'Let u be\nthe other pen.',.4)
    if k=='4-1': l.box(17,14,22,15); l.spikes(17,22,13); l.air(30,10,31,11); l.put(29,9,'##'); l.put(29,10,'G'); l.air(23,2,27,8); l.spikes(23,27,1); l.put(23,7,'%'); S((29,8))
    if k=='4-2':
        for x in (12,20): l.air(x-1,4,x+2,9); l.box(x,1,x+1,7); l.spikes(x,x+1,7)
        for kind,t in l.t:
            if kind=='rope': t['length']=5.5
    if k=='5-1':
        l=old(f,n,"Four erasers keep two different beats, and there is little to stand on between them.")
        l.air(4,6,28,7); [l.put(x,6,'==') for x in (8,15,22)]; l.air(8,6,9,7); l.air(23,6,24,7); l.spikes(5,28,12) if 0 else None; S((3,5),(3,4),(28,5),(28,4))
        for kind,t in l.t:
            if kind=='eraser': t['size']=[1.5,4.5]; t['path'][1][1]=12; t['speed']=11 if t['path'][0][0]==19.5 else t['speed']
    if k=='5-2':
        l.drop('pendulum',lambda t:True); l.pend(27,9,-120,100,1.3,1.3,22,.7); l.pend(20.3,12,110,160,1.4,1.4,22,.7)
        l.drop('spring',lambda t:True); l.box(7,1,10,2); l.spring(8.5,2,width=3,stiffness=900); l.put(15,7,'%%'); l.drop('pen',lambda t:True); l.pen(16,8.3,True); l.drop('rope',lambda t:True); l.rope(11.5,17,7)
    l.save()
l=L('proofs/3-2-by-squeeze','By squeeze',32,18,"Three presses close from above and below. Ride each one up, and be gone before it shuts.")
l.box(0,0,32,1); l.spikes(4,28,1); l.box(0,0,4,6); l.box(28,0,32,9); l.put(1,6,'P'); l.put(30,9,'G'); l.box(0,17,32,18); l.spikes(4,28,16)
for x,meet,ph in [(8,9,0),(16,10,.62),(23.5,11,.24)]:
    l.add('platform',path=[[x,meet-5],[x,meet]],width=2,speed=6,phase=ph); l.add('platform',path=[[x,meet+5.5],[x,meet+.5]],width=4,speed=6,phase=ph)
l.rect(11.8,2,12.4,8.6); l.rect(19.6,2,20.2,9.6); l.rect(11.8,12.8,12.4,16); l.rect(19.6,13.8,20.2,16); l.wallspikes(27,2,8)
l.note(.6,11,'f ≤ m ≤ g',.55)
l.save()
