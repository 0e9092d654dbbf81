# The functions of math.h that have one right answer.
        .globl  sqrt, fabs, fmin, fmax, fma, floor, ceil, trunc, round, rint, nearbyint
        .globl  sqrtf, fabsf, fminf, fmaxf, fmaf, floorf, ceilf, truncf, roundf, rintf, nearbyintf
        .globl  lrint, lround, lrintf, lroundf
        .globl  abs, labs, llabs

# A number too large for an integer is whole already, as are infinity and NaN.
        .macro  whole name, type, mode
\name:  li      t0, 1
        slli    t0, t0, 62
        fcvt.\type\().l ft0, t0
        fabs.\type ft1, fa0
        flt.\type t0, ft1, ft0
        beqz    t0, 1f
        fcvt.l.\type t0, fa0, \mode
        fcvt.\type\().l ft0, t0
        fsgnj.\type fa0, ft0, fa0
1:      ret
        .endm

        .macro  functions type, suffix
sqrt\suffix:
        fsqrt.\type fa0, fa0
        ret
fabs\suffix:
        fabs.\type fa0, fa0
        ret
fmin\suffix:
        fmin.\type fa0, fa0, fa1
        ret
fmax\suffix:
        fmax.\type fa0, fa0, fa1
        ret
fma\suffix:
        fmadd.\type fa0, fa0, fa1, fa2
        ret
lrint\suffix:
        fcvt.l.\type a0, fa0
        ret
lround\suffix:
        fcvt.l.\type a0, fa0, rmm
        ret
        whole   floor\suffix, \type, rdn
        whole   ceil\suffix, \type, rup
        whole   trunc\suffix, \type, rtz
        whole   round\suffix, \type, rmm
nearbyint\suffix:
        whole   rint\suffix, \type, dyn
        .endm

        functions d
        functions s, f

abs:
labs:
llabs:  srai    t0, a0, 63
        xor     a0, a0, t0
        sub     a0, a0, t0
        ret
