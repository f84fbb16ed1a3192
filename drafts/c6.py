from dsl import *
def old(file,name,idea=None):
    t=subprocess.check_output(['git','show','8589b52:levels/proofs/'+file+'.toml'],text=True)
    l=L('proofs/'+file,name,32,18,idea or ' '.join(r[2:] for r in t.split('format')[0].splitlines()),tomllib.loads(t)['jump']); l.old(notes=True); return l
for f,n in [('1-1-by-induction','By induction'),('1-2-by-descent','By descent'),('2-1-by-contradiction','By contradiction'),('2-2-by-exhaustion','By exhaustion'),('3-1-by-substitution','By substitution'),('4-1-by-construction','By construction'),('4-2-by-recurrence','By recurrence'),('5-1-by-cases','By cases'),('5-2-left-to-the-reader','Left to the reader')]:
    l=old(f,n); k=f[:3]
    if k=='5-1':
        l=old(f,n,"Four erasers keep two different beats, and only the middle stone will bear a wait.")
        l.air(15,6,17,7); l.put(15,6,'##')
        for kind,t in l.t:
            if kind=='eraser': t['size']=[1.5,5]
    if k=='5-2':
        l.drop('pendulum',lambda t:t['at'][0]>25); l.pend(27,8,-120,100,1.1,1.1,12,.5)
        l.drop('pendulum',lambda t:t['at'][0]<25); l.pend(20,11.5,110,160,1.3,1.3,12,.5)
    l.save()
l=L('proofs/3-2-by-squeeze','By squeeze',32,18,"Three presses close from above and below. Ride each one up, and be gone before it shuts.")
l.box(0,0,32,1); l.spikes(4,28,1); l.box(0,0,4,6); l.box(28,0,32,9); l.put(1,6,'P'); l.put(30,9,'G'); l.box(0,17,32,18); l.spikes(4,28,16)
for x,meet,ph in [(8,9,0),(16,10,.62),(23.5,11,.24)]:
    l.add('platform',path=[[x,meet-5],[x,meet]],width=3,speed=5,phase=ph); l.add('platform',path=[[x,meet+5.5],[x,meet+.5]],width=4,speed=5,phase=ph)
l.rect(11.8,2,12.4,8); l.rect(19.6,2,20.2,9); l.wallspikes(27,2,8)
l.note(.6,11,'f ≤ m ≤ g',.55)
l.save()
