cd /work/main; cp drafts/out/[1-5]*.toml levels/; cp drafts/out/proofs/*.toml levels/proofs/; cp drafts/out/epilogue.toml assets/
