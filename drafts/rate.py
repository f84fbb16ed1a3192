#!/usr/bin/env python3
import sys,glob,subprocess,json,time,os
from concurrent.futures import ThreadPoolExecutor
a=sys.argv[1:]; quick='-n' in a; a=[x for x in a if x!='-n']
def path(i): return glob.glob('/tmp/lv/out/'+('proofs/'+i[1:] if i[0]=='p' else i)+'*.toml')[0]
def one(i):
    p=path(i); t=time.time(); os.makedirs('/tmp/pics',exist_ok=True); rt=f'/tmp/pics/{i}.inputs'
    try: r=subprocess.run(['/tmp/jq','check',p,'--json','--force','--svg',f'/tmp/pics/{i}.svg','--route',rt]+([] if quick else ['--difficulty','--no-traps']),capture_output=True,text=True,timeout=int(os.environ.get('TO',120)))
    except subprocess.TimeoutExpired: print(i,'TIMEOUT',flush=True); return
    if not r.stdout: print(i,r.stderr); return
    j=json.loads(r.stdout)[0]; o=f"{i} [{time.time()-t:.0f}s] {j['outcome']} {j['route'] and round(j['route']['seconds'],1)} blocked={j.get('blocked')} lost={[(s['x'],s['y']) for s in j.get('stars',[])+j.get('checkpoints',[]) if not s['reached']]} n*={len(j.get('stars',[]))} traps={j.get('traps')} {j.get('traps_complete')} {j.get('not_rated') or ''} {[d['message'] for d in j['diagnostics']] or ''}"
    d=j.get('difficulty')
    if d:
        g=lambda k:[round(d[s][k] if s in d else d[k][s],2) for s in('novice','regular','expert')]
        m=min(d['moments'],key=lambda m:m['window'],default=None)
        o+=f"\n   deaths {g('deaths')} secs {g('seconds')} fin {g('finished')[0]} win {m and (m['window'],round(m['x']),round(m['y']))} blind {[(round(b['x']),round(b['y'])) for b in d['blind']]}\n   "+' '.join(f"({x['x']:.0f},{x['y']:.0f} {x['cause'][:4]} {x['deaths']:.2f})" for x in d['death_map'][:6])
    if j['route']:
        rows=[l.split(',') for l in subprocess.run(['/tmp/jq','run',p,'--inputs',rt],capture_output=True,text=True).stdout.splitlines()[1:]]
        cp=[0]+[int(q[0]) for q in rows if 'checkpoint' in q[-1] or 'goal' in q[-1]]
        o+=f"\n   legs {[round((b-a)/60,1) for a,b in zip(cp,cp[1:])]} stars {[(round(float(q[1])),round(float(q[2]))) for q in rows if 'star' in q[-1]]}"
    print(o,flush=True)
list(ThreadPoolExecutor(2).map(one,a))
