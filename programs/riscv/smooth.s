	.text
	.attribute	4, 16
	.attribute	5, "rv64i2p1_m2p0_a2p1_f2p2_d2p2_c2p0_v1p0_zicsr2p0_zifencei2p0_zmmul1p0_zve32f1p0_zve32x1p0_zve64d1p0_zve64f1p0_zve64x1p0_zvl128b1p0_zvl32b1p0_zvl64b1p0"
	.file	"smooth.c"
	.globl	smooth                          # -- Begin function smooth
	.p2align	1
	.type	smooth,@function
smooth:                                 # @smooth
	.cfi_startproc
# %bb.0:
	blez	a0, .LBB0_9
# %bb.1:
	flw	fa5, 0(a1)
	csrr	t2, vlenb
	srli	t0, t2, 1
	bgeu	a0, t0, .LBB0_3
# %bb.2:
	li	a7, 0
	j	.LBB0_7
.LBB0_3:
	neg	a3, t0
	and	a7, a3, a0
	addi	a3, t0, -1
	vsetvli	a4, zero, e32, m1, ta, ma
	vfmv.s.f	v10, fa5
	slli	a3, a3, 32
	srli	a6, a3, 32
	addi	a3, a6, 1
	vsetvli	zero, a3, e32, m2, ta, ma
	vslideup.vx	v8, v10, a6
	addi	a4, a1, 4
	slli	t2, t2, 1
	addi	t1, t0, -1
	lui	a3, 256000
	fmv.w.x	fa5, a3
	mv	t3, a7
	mv	a3, a2
.LBB0_4:                                # =>This Inner Loop Header: Depth=1
	vmv2r.v	v10, v8
	vl2re32.v	v8, (a4)
	addi	a5, a4, 4
	vl2re32.v	v12, (a5)
	vsetivli	zero, 1, e32, m2, ta, ma
	vslidedown.vx	v10, v10, t1
	vsetvli	a5, zero, e32, m2, ta, ma
	vslideup.vi	v10, v8, 1
	vfadd.vv	v10, v10, v8
	vfadd.vv	v10, v10, v12
	vfmul.vf	v10, v10, fa5
	vs2r.v	v10, (a3)
	add	a4, a4, t2
	sub	t3, t3, t0
	add	a3, a3, t2
	bnez	t3, .LBB0_4
# %bb.5:
	beq	a7, a0, .LBB0_9
# %bb.6:
	vslidedown.vx	v8, v8, a6
	vfmv.f.s	fa5, v8
.LBB0_7:
	slli	a3, a7, 2
	add	a1, a1, a3
	addi	a1, a1, 8
	add	a2, a2, a3
	sub	a0, a0, a7
	lui	a3, 256000
	fmv.w.x	fa4, a3
.LBB0_8:                                # =>This Inner Loop Header: Depth=1
	flw	fa3, -4(a1)
	flw	fa2, 0(a1)
	fadd.s	fa5, fa5, fa3
	fadd.s	fa5, fa5, fa2
	fmul.s	fa5, fa5, fa4
	fsw	fa5, 0(a2)
	addi	a1, a1, 4
	addi	a0, a0, -1
	addi	a2, a2, 4
	fmv.s	fa5, fa3
	bnez	a0, .LBB0_8
.LBB0_9:
	ret
.Lfunc_end0:
	.size	smooth, .Lfunc_end0-smooth
	.cfi_endproc
                                        # -- End function
	.section	".note.GNU-stack","",@progbits
