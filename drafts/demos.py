from dsl import *
import glob
for f in sorted(glob.glob(ROOT+'[1-5]*.toml')):
    d=tomllib.load(open(f,'rb')); print(os.path.basename(f))
    for n in d.get('note',[]):
        if '{' in n['text']: print('   NOTE',n['at'],repr(n['text']))
    for m in d.get('demo',[]): print('   demo',m['at'],m['inputs'],'=>',fly(f,'%s,%s'%tuple(m['at']),m['inputs']))
