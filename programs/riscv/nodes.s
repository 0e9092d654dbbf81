# Each node sums the squares of its own 32 numbers, and all of them learn the total. Run it with
#   chime run nodes.s --set net.topology=hypercube:2 --dump total
# The comments give each custom instruction as GNU as takes it.
        .data
total:  .dword  0

        .text
main:   nodeid  t0                      # .insn r CUSTOM_0, 0, 0, t0, x0, x0
        li      t1, 32
        mul     t0, t0, t1
        vsetvli zero, t1, e64, m8, ta, ma
        vid.v   v8
        vadd.vx v8, v8, t0
        vmul.vv v16, v8, v8
        vmv.s.x v1, zero
        vredsum.vs v1, v16, v1
        vsetivli zero, 1, e64, m1, ta, ma
        vallreduce.v v2, v1             # .insn r CUSTOM_0, 2, 7, x2, x0, x1
        la      t0, total
        vse64.v v2, (t0)
        li      a0, 0
        ret
