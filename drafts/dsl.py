import math,os,re,subprocess,textwrap,tomllib,json,sys
J='/tmp/jq'; ROOT='/work/main/drafts/out/'
PAPERS=["squared","engineering","dotted","blueprint","midnight"]
def num(v):
    v=round(v,2); return str(int(v)) if v==int(v) else str(v)
def val(v):
    if isinstance(v,bool): return 'true' if v else 'false'
    if isinstance(v,str): return json.dumps(v,ensure_ascii=False)
    if isinstance(v,(list,tuple)): return '['+', '.join(map(val,v))+']'
    return num(v)
ORDER='polygon hazard one_way platform spring rope pendulum pen field eraser secret unwritten demo line note'.split()
class L:
    def __init__(s,file,name,w,h,idea,jump='inertia'):
        s.file,s.name,s.w,s.h,s.idea,s.jump=file,name,w,h,idea,jump; s.g=[['.']*w for _ in range(h)]; s.t=[]
    def box(s,x0,y0,x1,y1,c='#'):
        for y in range(max(y0,0),min(y1,s.h)):
            for x in range(max(x0,0),min(x1,s.w)): s.g[y][x]=c
    def air(s,*a): s.box(*a,'.')
    def put(s,x,y,c):
        for i,k in enumerate(c): s.g[y][x+i]=k
    def spikes(s,x0,x1,y): s.box(x0,y,x1,y+1,'^')
    def wallspikes(s,x,y0,y1): s.box(x,y0,x+1,y1,'^')
    def add(s,kind,**k): s.t.append((kind,k))
    def poly(s,pts,smooth=True,kind='polygon'): s.add(kind,points=[list(p) for p in pts],**({'smooth':True} if smooth else {}))
    def hill(s,pts,base=0,kind='polygon'):
        "smooth profile, left to right, filled to y=base (below or above)"
        p=[pts[0]]+list(pts)+[pts[-1]]
        if pts[-1][1]!=base: p.append((pts[-1][0],base))
        if pts[0][1]!=base: p.append((pts[0][0],base))
        s.poly(p,kind=kind)
    def ribbon(s,pts,t=2,kind='polygon'): s.poly([pts[0]]+list(pts)+[pts[-1]]+[(x,y-t) for x,y in ([pts[-1]]+list(pts)[::-1]+[pts[0]])],kind=kind)
    def rect(s,x0,y0,x1,y1,kind='hazard'): s.poly([(x0,y0),(x1,y0),(x1,y1),(x0,y1)],False,kind)
    def disc(s,x,y,r,kind='hazard',n=8,ry=None): s.poly([(x+r*math.cos(a*2*math.pi/n),y+(ry or r)*math.sin(a*2*math.pi/n)) for a in range(n)],True,kind)
    def arc(s,x,y,r,t,a0,a1,kind='polygon'):
        n=max(2,round(abs(a1-a0)/22.5)); f=lambda r:[(x+r*math.cos(math.radians(a0+(a1-a0)*i/n)),y+r*math.sin(math.radians(a0+(a1-a0)*i/n))) for i in range(n+1)]
        o,i=f(r+t),f(r)[::-1]; s.poly([o[0]]+o+[o[-1],i[0]]+i+[i[-1]],True,kind)
    def stroke(s,pts,w,kind='polygon'):
        from shapely import LineString
        p=LineString(pts).buffer(w/2,quad_segs=2,cap_style='flat',join_style='mitre').simplify(0.03); s.poly(list(p.exterior.coords)[:-1],False,kind)
    def note(s,x,y,text,size=0.6): s.add('note',at=[x,y],text=text,size=size)
    def line(s,pts,smooth=False,dashed=False): s.add('line',points=[list(p) for p in pts],**({'smooth':True} if smooth else {}),**({'dashed':True} if dashed else {}))
    def ring(s,x,y,r,dashed=False,n=12): s.line([(x+r*math.cos(a*2*math.pi/n),y+r*math.sin(a*2*math.pi/n)) for a in range(n+1)],True,dashed)
    def arrow(s,a,b):
        d=math.atan2(b[1]-a[1],b[0]-a[0]); h=[(b[0]-.45*math.cos(d+k),b[1]-.45*math.sin(d+k)) for k in (.45,-.45)]; s.line([a,b,h[0],b,h[1]])
    def dim(s,a,b,text):
        m=((a[0]+b[0])/2,(a[1]+b[1])/2); s.arrow(m,a); s.arrow(m,b); s.note(m[0]+(.3 if a[0]==b[0] else -len(text)*.12),m[1]+.25,text,.5)
    def doodle(s,x,y,k=1):
        "a pencil portrait of m"
        s.ring(x,y+.75*k,.5*k,n=8); s.line([(x-.25*k,y),(x-.2*k,y+.3*k)]); s.line([(x+.25*k,y),(x+.2*k,y+.3*k)])
        for e in (0,.22): s.line([(x+e*k,y+.8*k),(x+e*k,y+.97*k)])
        s.line([(x,y+1.25*k),(x-.05*k,y+1.45*k),(x-.22*k,y+1.5*k)],True)
    def spring(s,x,y,**k): s.add('spring',at=[x,y],**k)
    def rope(s,x,y,n): s.add('rope',at=[x,y],length=n)
    def pen(s,x,y,light): s.add('pen',at=[x,y],jump='inertia-feather' if light else 'inertia')
    def field(s,x0,y0,x1,y1,px,py): s.add('field',**{'from':[x0,y0],'to':[x1,y1],'push':[px,py]})
    def area(s,kind,x0,y0,x1,y1): s.add(kind,**{'from':[x0,y0],'to':[x1,y1]})
    def pend(s,x,y,a,b,up=1.5,lo=1.5,g=9,r=.45): s.add('pendulum',at=[x,y],upper=up,lower=lo,upper_angle=a,lower_angle=b,gravity=g,radius=r)
    def demo(s,x,y,inp): s.add('demo',at=[x,y],inputs=inp)
    def old(s,dx=0,dy=0,notes=False,drop=''):
        d=tomllib.loads(subprocess.check_output(['git','show','8589b52:levels/'+s.file+'.toml'],text=True))
        for y,r in enumerate(d['map'].strip('\n').split('\n')[::-1]):
            for x,c in enumerate(r):
                if 0<=y+dy<s.h and 0<=x+dx<s.w: s.g[y+dy][x+dx]='.' if c in drop else c
        mv=lambda v:[mv(p) for p in v] if isinstance(v[0],list) else [v[0]+dx,v[1]+dy]
        for kind in ORDER:
            for t in d.get(kind,[]):
                if kind=='note' and not notes: continue
                t={k:mv(v) if k in('at','from','to','points','path') else v for k,v in t.items()}
                if kind=='polygon' and len(t['points'])>=6 or (kind=='polygon' and len(t['points'])==5 and s.file[:3]=='1-2'):
                    p=t['points']; t={'points':[p[0]]+p[:-2]+[p[-3]]+p[-2:],'smooth':True}
                s.t.append((kind,t))
    def shift(s,axis,at,d):
        "open d empty columns or rows at a place"
        def mv(v):
            if isinstance(v[0],(list,tuple)): return [mv(p) for p in v]
            v=list(v); v[axis]+=d*(v[axis]>=at); return v
        def part(t):
            if 'points' in t: return {**t,'points':mv(t['points'])} if axis or min(p[0] for p in t['points'])>=at else t
            return {k:mv(v) if k in('at','from','to','path') else v for k,v in t.items()}
        s.t=[(k,part(t)) for k,t in s.t]
        if axis: s.g[at:at]=[['.']*s.w for _ in range(d)]; s.h+=d
        else: s.g=[r[:at]+['.']*d+r[at:] for r in s.g]; s.w+=d
    def drop(s,kind,test): s.t=[(k,t) for k,t in s.t if not(k==kind and test(t))]
    def text(s):
        o=''.join('# '+l+'\n' for l in textwrap.wrap(s.idea,98))+f'format = 1\nname = "{s.name}"\njump = "{s.jump}"\npaper = "{PAPERS[getattr(s,"paper",None) if hasattr(s,"paper") else int(os.path.basename(s.file)[0])-1]}"\nmap = \'\'\'\n'
        o+=''.join(''.join(r)+'\n' for r in s.g[::-1])+"'''\n"
        for kind in ORDER:
            for k,t in s.t:
                if k==kind:
                    o+=f'\n[[{k}]]\n'
                    for a,b in t.items():
                        v=val(b)
                        if len(v)>88 and isinstance(b,list):
                            rows=[''];
                            for p in map(val,b):
                                if len(rows[-1])+len(p)>94: rows.append('')
                                rows[-1]+=' '+p+','
                            v='[\n'+''.join(' '+r+'\n' for r in rows)+']'
                        o+=f'{a} = {v}\n'
        return o
    def path(s): return os.path.normpath(ROOT+s.file+'.toml')
    def save(s): open(s.path(),'w').write(s.text())
def fly(path,at,inp):
    r=subprocess.run([J,'run',path,'--inputs','-','--at',at],input=inp.replace(' ','\n'),capture_output=True,text=True)
    rows=[l.split(',') for l in r.stdout.splitlines()]
    if not rows: return r.stderr
    h=rows[0]; X,Y,VX,VY=[h.index(k) for k in('x','y','vx','vy')]; out=[]; rows=rows[1:]
    for i,q in enumerate(rows):
        top=0<i<len(rows)-1 and float(rows[i-1][Y])<float(q[Y])>=float(rows[i+1][Y])
        if q[-1] or top or i==len(rows)-1: out.append(f"{q[0]}:{q[-1] or ('top' if top else 'end')}({float(q[X]):.1f},{float(q[Y]):.1f} v{float(q[VX]):.0f})")
        if 'die' in q[-1]: break
    return ' '.join(out)
