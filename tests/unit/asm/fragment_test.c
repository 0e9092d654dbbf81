// Listings as books print them run without a data section, over n elements.
#include "tests/support/harness.h"

enum { N = 200 };

static const struct {
    const char *source;
    uint64_t flops;
} listings[] = {
    // Straight-line code is strip-mined.
    {"LD F0,a\nLV V1,Rx\nMULTSV V2,F0,V1\nLV V3,Ry\nADDV V4,V2,V3\nSV Ry,V4", 2 * N},
    {"LV V1,Ra\nLV V2,Rb\nLD F0,#0\nSNESV F0,V1\nSUBV V1,V1,V2\nCVM\nSV Ra,V1", N},
    {"LV Vk,Rk\nLVI Va,(Ra+Vk)\nLV Vm,Rm\nLVI Vc,(Rc+Vm)\nADDVV.D Va,Va,Vc\nSVI (Ra+Vk),Va", N},
    {"LV Vm,Rm\nSNEVS.L Vm,#0\nPOP R1,VM\nADDV V1,V2,V3", N},
    {"LVWS V1,(Ra,Rs)\nMULVS.D V1,V1,Fs\nSVWS (Rb,Rs),V1", N},
    {"LV.S V1,Ra_re\nLV.S V2,b_im+8\nMULVV.S V3,V1,V2", N},
    {"V3←存储器\nV2←V0+V1\nV4←V2×V3\nV5←V4<A0\n存储器←V4", 2 * N},
    // Code that sets the length, or has its own loop, runs as written.
    {"LV V1,Ra\nSNEVS.D V1,#0\nCVI V2,#8\nPOP R1,VM\nMTC1 VLR,R1\nCVM\nLVI V3,(Ra+V2)\n"
     "SUBV V3,V3,V1",
     64},
    {"LD F0,a\nADDI R4,Rx,#512\nloop: LD F2,0(Rx)\nMULTD F2,F0,F2\nADDI Rx,Rx,#8\n"
     "SUB R20,R4,Rx\nBNZ R20,loop",
     64},
    // An unset count or end pointer makes the loop cover n elements.
    {"loop: SETVL R4,Rn\nLV V1,Rx\nADDV V1,V1,V1\nDSUBU Rn,Rn,R4\nBNEZ Rn,loop", N},
    {"loop: L.D F0,0(R1)\nADD.D F4,F0,F2\nDADDUI R1,R1,#-8\nBNE R1,R2,loop", N},
    {"loop: LD F0,0(R1)\nDIVD F4,F2,F0\nSUBI R1,R1,#8\nBNEZ R1,loop", N},
    {"loop: LD F0,X(R1)\nADDD F4,F0,F2\nSUBI R1,R1,#8\nBNEZ R1,loop", N},
    {"loop: L.S F0,0(R1)\nADD.S F4,F0,F2\nDADDIU R1,R1,#4\nDSLTU R3,R1,R4\nBNEZ R3,loop", N},
    {"loop: L.D F0,0(Rx)\nADD.D F4,F0,F2\nADDI Rx,Rx,#8\nSUB R3,Rend,Rx\nBNEZ R3,loop", N},
    {"LI R1,0\nloop: ADD.D F4,F4,F2\nADDI R1,R1,#1\nBLT R1,Rn,loop", N},
};

TEST_EACH(listings_do_their_work, COUNT_OF(listings)) {
    Run *run = run_source(listings[_i].source, "textbook", N);
    ck_assert_int_eq(run->result->status, STATUS_HALTED);
    ck_assert_uint_eq(run->result->flops, listings[_i].flops);
    run_free(run);
}

static double element_of(const Run *run, const char *name, size_t index) {
    double value = 0;
    array_each (input, &run->image.inputs)
        if (input->target == REGISTER_SINK && strcmp(input->name, name) == 0) {
            ck_assert_uint_eq(input->address % (1 << 20), 0);
            ck_assert(machine_read(run->machine, 0, input->address + 8 * index, &value, 8));
        }
    ck_assert_double_ne(value, 0);
    return value;
}

TEST_EACH(the_generated_loop_covers_exactly_n_elements, 2) {
    const char *from = _i ? "X" : "Rx";
    const char *to = _i ? "Y" : "Ry";
    Buffer source = {0};
    buffer_printf(&source, "LV V1,%s\nMULVS V1,V1,#-2\nSV V1,%s", from, to);
    Run *run = run_source(source.data, "textbook", N);
    for (size_t i = 0; i < N; i++)
        ck_assert_double_eq(element_of(run, to, i), -2 * element_of(run, from, i));
    ck_assert_double_gt(element_of(run, to, N), 0);
    ck_assert_uint_eq(run->result->instructions, 3 * 4);
    run_free(run);
    buffer_free(&source);
}
