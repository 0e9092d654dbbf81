# Hennessy and Patterson's vector appendix: T = ceil(n/MVL) * (Tstart + Tloop) + chimes * n.
format: 1
overlap: convoy
order: per-unit
issue_cycles: 0
tloop: 15
scalar_cost: folded
