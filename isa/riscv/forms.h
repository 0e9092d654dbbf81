// How a line of vector.def becomes rows.
#pragma once

// clang-format off
// These are funct3, which says what the second source is, and which group funct6 counts in.
#define FORM_IVV 0
#define FORM_FVV 1
#define FORM_MVV 2
#define FORM_IVI 3
#define FORM_IVX 4
#define FORM_FVF 5
#define FORM_MVX 6

#define ARITHMETIC(funct6, form) ((uint32_t)(funct6) << 26 | FORM_##form << 12 | 0x57)
#define ROW(suffix, function, form, bits, operands, name, funct6, unit, shape, types, meaning) \
    OP(name##_##suffix, #name "." #suffix, ARITHMETIC(funct6, form) | (bits), operands, unit, shape, types, function, meaning)
#define MASKABLE(suffix, form, second, name, ...) ROW(suffix, name, form, 0, (VD, VS2, second, MASK), name, __VA_ARGS__)
#define UNMASKED(suffix, form, second, name, ...) ROW(suffix, name, form, 1U << 25, (VD, VS2, second), name, __VA_ARGS__)
#define WITH_V0(suffix, form, second, name, ...)  ROW(suffix, name, form, 0, (VD, VS2, second, V0), name, __VA_ARGS__)
#define FUSED(suffix, form, second, name, ...)    ROW(suffix, name, form, 0, (VD, second, VS2, MASK), name, __VA_ARGS__)
#define WIDE(suffix, form, second, name, ...)     ROW(suffix, name##_w, form, 0, (VD, VS2, second, MASK), name, __VA_ARGS__)

#define ONLY_V(...)    MASKABLE(vv, IVV, VS1, __VA_ARGS__)
#define ONLY_X(...)    MASKABLE(vx, IVX, RS1, __VA_ARGS__)
#define VX(...)        ONLY_V(__VA_ARGS__) ONLY_X(__VA_ARGS__)
#define XI(...)        ONLY_X(__VA_ARGS__) MASKABLE(vi, IVI, SIMM5, __VA_ARGS__)
#define XU(...)        ONLY_X(__VA_ARGS__) MASKABLE(vi, IVI, UIMM5, __VA_ARGS__)
#define VXI(...)       ONLY_V(__VA_ARGS__) XI(__VA_ARGS__)
#define VXU(...)       ONLY_V(__VA_ARGS__) XU(__VA_ARGS__)
#define NARROW(...)    MASKABLE(wv, IVV, VS1, __VA_ARGS__) MASKABLE(wx, IVX, RS1, __VA_ARGS__) MASKABLE(wi, IVI, UIMM5, __VA_ARGS__)
#define VX_V0(...)     WITH_V0(vvm, IVV, VS1, __VA_ARGS__) WITH_V0(vxm, IVX, RS1, __VA_ARGS__)
#define VXI_V0(...)    VX_V0(__VA_ARGS__) WITH_V0(vim, IVI, SIMM5, __VA_ARGS__)
#define VX_ALL(...)    UNMASKED(vv, IVV, VS1, __VA_ARGS__) UNMASKED(vx, IVX, RS1, __VA_ARGS__)
#define VXI_ALL(...)   VX_ALL(__VA_ARGS__) UNMASKED(vi, IVI, SIMM5, __VA_ARGS__)
#define REDUCE(...)    MASKABLE(vs, IVV, VS1, __VA_ARGS__)

#define M_X(...)       MASKABLE(vx, MVX, RS1, __VA_ARGS__)
#define M_VX(...)      MASKABLE(vv, MVV, VS1, __VA_ARGS__) M_X(__VA_ARGS__)
#define M_FUSED_X(...) FUSED(vx, MVX, RS1, __VA_ARGS__)
#define M_FUSED(...)   FUSED(vv, MVV, VS1, __VA_ARGS__) M_FUSED_X(__VA_ARGS__)
#define M_WIDE(...)    WIDE(wv, MVV, VS1, __VA_ARGS__) WIDE(wx, MVX, RS1, __VA_ARGS__)
#define M_REDUCE(...)  MASKABLE(vs, MVV, VS1, __VA_ARGS__)
#define MM(...)        UNMASKED(mm, MVV, VS1, __VA_ARGS__)

#define ONLY_F(...)    MASKABLE(vf, FVF, FS1, __VA_ARGS__)
#define VF(...)        MASKABLE(vv, FVV, VS1, __VA_ARGS__) ONLY_F(__VA_ARGS__)
#define F_FUSED(...)   FUSED(vv, FVV, VS1, __VA_ARGS__) FUSED(vf, FVF, FS1, __VA_ARGS__)
#define F_WIDE(...)    WIDE(wv, FVV, VS1, __VA_ARGS__) WIDE(wf, FVF, FS1, __VA_ARGS__)
#define F_REDUCE(...)  MASKABLE(vs, FVV, VS1, __VA_ARGS__)

#define UNARY(name, spelling, funct6, form, vs1, unit, shape, types, meaning) \
    OP(name, spelling, ARITHMETIC(funct6, form) | (vs1) << 15, (VD, VS2, MASK), unit, shape, types, name, meaning)

#define ACCESS_ROW(bits, width, seg, fields, head, middle, tail, match, operands, unit, shape, function, meaning) \
    OP(head##seg##middle##bits##tail##_v, #head #seg #middle #bits #tail ".v", \
       (match) | ((fields) - 1U) << 29 | (width) << 12, operands, unit, shape, CARRY, function, meaning)
#define WIDTHS(...) \
    ACCESS_ROW(8, 0, __VA_ARGS__) ACCESS_ROW(16, 5, __VA_ARGS__) ACCESS_ROW(32, 6, __VA_ARGS__) ACCESS_ROW(64, 7, __VA_ARGS__)
#define ACCESS(...) \
    WIDTHS(, 1, __VA_ARGS__)     WIDTHS(seg2, 2, __VA_ARGS__) WIDTHS(seg3, 3, __VA_ARGS__) WIDTHS(seg4, 4, __VA_ARGS__) \
    WIDTHS(seg5, 5, __VA_ARGS__) WIDTHS(seg6, 6, __VA_ARGS__) WIDTHS(seg7, 7, __VA_ARGS__) WIDTHS(seg8, 8, __VA_ARGS__)
#define WHOLE_REGISTERS(count) \
    WIDTHS(count, count, vl, re, , 0x02800007, (VD, BASE), LOAD, WHOLE_ACCESS, vload_whole, "Load whole registers, whatever vl is") \
    ACCESS_ROW(, 0, count, count, vs, r, , 0x02800027, (VS3, BASE), STORE, WHOLE_ACCESS, vstore_whole, "Store whole registers, whatever vl is")
// clang-format on
