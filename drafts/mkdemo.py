from dsl import *
import glob,random
from concurrent.futures import ThreadPoolExecutor
def run(f,at,keys,ns,box):
    inp=[f'{n},{k}'.rstrip(',') for n,k in zip(ns,keys) if n>0]
    rows=[l.split(',') for l in subprocess.run([J,'run',f,'--inputs','-','--at',at],input='\n'.join(inp),capture_output=True,text=True).stdout.splitlines()[1:]]
    for q in rows:
        if 'die' in q[-1] or ('wall_jump' in q[-1] and '1-3' not in f): return None
        if q[5]=='1' and box[0]<=float(q[1])<=box[1] and abs(float(q[2])-box[2])<.6 and int(q[0])>sum(ns[:-1])-(ns[-2] if 'J' in keys[-2] else 0): return int(q[0])
def make(i,at,tpl,box,n=250):
    f=glob.glob(ROOT+i+'*.toml')[0]; keys=[];rs=[]
    for t in tpl.split():
        r,_,k=t.partition(','); a,_,b=r.partition('-'); rs.append((int(a),int(b or a))); keys.append(k)
    rnd=random.Random(1); good=[]
    for _ in range(n):
        ns=[rnd.randint(*r) for r in rs]
        if run(f,at,keys,ns,box): good.append(ns)
        if len(good)>=6: break
    if not good: print(i,at,'FAILED'); return
    ns=max(good,key=lambda g:sum(bool(run(f,at,keys,[x+rnd.choice((-2,0,2))*(r[0]!=r[1]) for x,r in zip(g,rs)],box)) for _ in range(5)))
    t=run(f,at,keys,ns,box)+3; o=[]
    for x,k in zip(ns,keys):
        x=min(x,t); t-=x
        if x>0: o.append(f'{x},{k}'.rstrip(','))
    print(i,f"l.demo({at},'{' '.join(o)}')",flush=True)
jobs=[l.split('|') for l in sys.stdin.read().strip().split('\n')]
list(ThreadPoolExecutor(2).map(lambda j:make(j[0],j[1],j[2],eval(j[3])),jobs))
