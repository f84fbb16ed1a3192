#!/usr/bin/env python3
import sys,glob; from dsl import *
i=sys.argv[1]; print(fly(glob.glob(ROOT+('proofs/'+i[1:] if i[0]=='p' else i)+'*.toml')[0],sys.argv[2],sys.argv[3]))
