// The network instructions, and the examples in programs/network.
#include "tests/support/harness.h"

static int64_t word_on(const Run *run, uint32_t node, const char *label, size_t index) {
    int64_t value = 0;
    ck_assert(machine_read(run->machine, node,
                           image_find_symbol(&run->image, label)->address + 8 * index, &value, 8));
    return value;
}

static double double_on(const Run *run, uint32_t node, const char *label, size_t index) {
    return as_double((uint64_t)word_on(run, node, label, index));
}

static Run *run_on(const char *snippet, const char *topology) {
    Buffer source = {0};
    Buffer machine = {0};
    buffer_printf(&source,
                  ".data\nAll: .space 800\n.text\nLI VLR,2\nNODEID R1\nNODES R2\nCVI V0,#1\n"
                  "DMUL R3,R1,#10\nADDVS.L V1,V0,R3\nMOVV.L V2,#-1\n%s",
                  snippet);
    buffer_printf(&machine, "pipeline net.queue=1000 net.topology=%s", topology);
    Run *run = run_source(source.data, machine.data, OWN_LENGTH);
    buffer_free(&source);
    buffer_free(&machine);
    return run;
}

// Node i starts with V1 = 10i, 10i + 1 and V2 = -1, -1. The output comes node by node.
static const struct {
    const char *snippet, *topology, *output;
} results[] = {
    {"XORI R4,R1,#1\nSEND R4,R3\nSEND R4,R2\nRECV R5,R4\nRECV R6,R4\nPRINT R5\nPRINT R6",
     "linear:2", "10\n2\n0\n2\n"},
    {"L.D F1,#2.5\nSEND R1,F1\nRECV F2,R1\nPRINT F2", "none", "2.5\n"},
    {"XORI R4,R1,#1\nSNEV.L V0,V0\nSENDV R4,V1\nRECVV V2,R4\nPRINT.L V2", "bus:2", "10 11\n0 1\n"},
    {"ROUTEV V2,V1,pm2+0\nPRINT.L V2", "ring:3", "20 21\n0 1\n10 11\n"},
    {"ROUTEV V1,V1,cube0(identity(shuffle))\nPRINT.L V1", "omega:4", "20 21\n0 1\n30 31\n10 11\n"},
    {"LI R4,2\nBCASTV V1,R4\nPRINT.L V1", "star:3", "20 21\n20 21\n20 21\n"},
    {"LI R4,1\nLI R5,0b1000\nMCASTV V1,R4,R5\nPRINT.L V1", "mesh:2x2",
     "0 1\n10 11\n20 21\n10 11\n"},
    {"LI R4,1\nREDUCEV.L V2,V1,R4\nPRINT.L V2", "linear:3", "-1 -1\n30 33\n-1 -1\n"},
    {"ALLREDUCEV.L V2,V1\nPRINT.L V2", "tree:3", "30 33\n30 33\n30 33\n"},
    {"ALLREDUCEV.L V2,V1\nPRINT.L V2", "hypercube:1", "10 12\n10 12\n"},
    {"ALLREDUCEV.L V2,V1\nPRINT.L V2", "none", "0 1\n"},
    {"ALLGATHERV All,V1\nLI VLR,6\nLV V2,All\nPRINT.L V2", "ring:3",
     "0 1 10 11 20 21\n0 1 10 11 20 21\n0 1 10 11 20 21\n"},
    {"XORI R4,R1,#1\nSEND R4,R3\nBARRIER\nRECV R5,R4\nPRINT R5", "linear:2", "10\n0\n"},
    // A handler has its own registers, and may reply.
    {"XORI R4,R1,#1\nSENDAM R4,ask,R3\nBARRIER\nLD R5,All\nPRINT R5\nPRINT R3\nHALT\n"
     "ask: DADDI R3,R1,#5\nSENDAM R2,tell,R3\nRETAM\ntell: SD R1,All\nRETAM",
     "linear:2", "5\n0\n15\n10\n"},
    {"XORI R4,R1,#1\nSENDAM R4,tell,R2\nspin: LD R5,All\nBEQZ R5,spin\nPRINT R5\nHALT\ntell: SD "
     "R1,All\nRETAM",
     "linear:2", "2\n2\n"},
};

TEST_EACH(an_instruction_moves_the_right_values, COUNT_OF(results)) {
    Run *run = run_on(results[_i].snippet, results[_i].topology);
    ck_assert_str_eq(buffer_text(run->result->output), results[_i].output);
    ck_assert_int_eq(run->result->status, STATUS_HALTED);
    run_free(run);
}

static const struct {
    const char *snippet;
    RunStatus status;
    const char *message;
} stops[] = {
    {"SENDV R2,V1", STATUS_FAULT, "there is no node 4"},
    {"ROUTEV V2,V1,cube2", STATUS_FAULT, "cube2 does not exist on 4 nodes"},
    {"SENDV R1,V1\nLI VLR,3\nRECVV V2,R1", STATUS_FAULT, "has length 2, and this expects length 3"},
    {"LI R4,16\nMCASTV V1,R0,R4", STATUS_FAULT, "a node above 3"},
    {"ALLGATHERV V1,All+4", STATUS_FAULT, "misaligned"},
    {"BEQZ R1,other\nROUTEV V2,V1,pm2+0\nHALT\nother: BARRIER", STATUS_FAULT,
     "a different collective"},
    {"BCASTV V1,R1", STATUS_FAULT, "this root differs"},
    {"DSLT R4,R1,#3\nREDUCEV V1,V1,R4", STATUS_FAULT, "this root differs"},
    {"BEQZ R1,other\nROUTEV V2,V1,cube0\nHALT\nother: ROUTEV V2,V1,cube1", STATUS_FAULT,
     "this function differs"},
    {"RETAM", STATUS_FAULT, "outside a handler"},
    {"SENDAM R1,h,R1\nHALT\nh: RECV R1,R1", STATUS_FAULT, "cannot receive"},
    {"SENDAM R1,h,R1\nHALT\nh: NOP", STATUS_FAULT, "must end with RETAM"},
    {"RECV R4,R0", STATUS_DEADLOCK, "nobody sends"},
    {"BEQZ R1,end\nBARRIER\nend:", STATUS_DEADLOCK, "nobody sends"},
    {"again: SENDV R0,V1\nJ again", STATUS_LIMIT, "not yet received"},
    {"SEND R0,R1", STATUS_HALTED, "never received"},
};

TEST_EACH(a_mistake_is_named, COUNT_OF(stops)) {
    Run *run = run_on(stops[_i].snippet, "ring:4");
    ck_assert_int_eq(run->result->status, stops[_i].status);
    const char *message = array_last(&run->result->diagnostics.list)->message;
    ck_assert_msg(strstr(message, stops[_i].message), "%s", message);
    run_free(run);
}

TEST(a_receiver_that_keeps_pace_never_fills_the_queue) {
    Run *run =
        run_on("LI R4,2000\nLI R5,1\nnext: BNEZ R1,take\nSENDV R5,V1\nJ count\ntake: RECVV V2,R0\n"
               "count: DSUBI R4,R4,#1\nBNEZ R4,next",
               "linear:2");
    ck_assert_int_eq(run->result->status, STATUS_HALTED);
    ck_assert_uint_eq(run->result->network.messages, 2000);
    run_free(run);
}

// The send starts at cycle 3 and takes 64; the message takes ts + m + th * 3; the receive takes 64.
TEST(a_message_takes_the_time_of_the_formula) {
    Run *run = run_source("NODEID R1\nLI R2,3\nBNEZ R1,others\nSENDV R2,V1\nHALT\nothers: BNE "
                          "R1,R2,end\nRECVV V1,R0\nend:",
                          "pipeline net.topology=linear:4 net.th=2", OWN_LENGTH);
    int64_t arrival = 3 + 64 + (10 + 64 + 2 * 3);
    ck_assert_int_eq(run->result->timing.cycles, arrival + 64);
    ck_assert_int_eq(run->result->nodes[3].timing.waited[WAIT_NETWORK], arrival - 4);
    ck_assert_int_eq(run->result->nodes[0].timing.cycles, 3 + 64);
    run_free(run);
}

static Run *run_example(const char *name, const char *topology) {
    Buffer path = {0};
    Buffer machine = {0};
    buffer_printf(&path, "programs/network/%s.s", name);
    buffer_printf(&machine, "pipeline net.topology=%s", topology);
    Run *run = run_file(path.data, machine.data, OWN_LENGTH);
    buffer_free(&path);
    buffer_free(&machine);
    return run;
}

static double all_reduced(int node, int i) {
    (void)node;
    return 36 * (i + 1);
}

static double gathered(int node, int i) {
    (void)node;
    return i >> 2;
}

static double transposed(int node, int i) {
    (void)i;
    return (node & 3) << 2 | node >> 2;
}

static double multiplied(int node, int i) {
    int row = node / 3 * 2 + i / 2;
    int column = node % 3 * 2 + i % 2;
    int sum = 0;
    for (int k = 0; k < 6; k++)
        sum += (row + k) * (k - column);
    return sum;
}

static double relaxed(int node, int i) {
    (void)i;
    return node == 4 ? 128 : node % 2 ? 96 : 64;
}

static double two_behind(int node, int i) {
    (void)i;
    return (node + 2) % 4;
}

static double summed(int node, int i) {
    (void)node, (void)i;
    return 7 * 4096;
}

static const struct {
    const char *name, *topology, *label;
    int count;
    double (*expected)(int node, int i);
} examples[] = {
    {"allreduce", "hypercube:3", "X", 4, all_reduced},
    {"allgather", "ring:4", "ALL", 16, gathered},
    {"transpose", "omega:16", "BLOCK", 8, transposed},
    {"cannon", "torus:3x3", "C", 4, multiplied},
    {"jacobi", "mesh:3x3", "U", 16, relaxed},
    {"deadlock", "uniring:4", "got", 64, two_behind},
    {"sum", "ring:5", "total", 1, summed},
};

TEST_EACH(an_example_gives_its_result_on_every_node, COUNT_OF(examples)) {
    Run *run = run_example(examples[_i].name, examples[_i].topology);
    ck_assert_int_eq(run->result->status, STATUS_HALTED);
    ck_assert_uint_eq(run->result->diagnostics.list.count, 0);
    for (uint32_t node = 0; node < run->result->node_count; node++)
        for (int i = 0; i < examples[_i].count; i++)
            ck_assert_double_eq(double_on(run, node, examples[_i].label, (size_t)i),
                                examples[_i].expected((int)node, i));
    run_free(run);
}

TEST(the_histogram_counts_every_square) {
    Run *run = run_example("histogram", "mesh:2x2");
    for (uint32_t node = 0; node < 4; node++)
        ck_assert_int_eq(word_on(run, node, "count", 0), node < 2 ? 32 : 0);
    run_free(run);
}

TEST(one_channel_deadlocks_the_ring) {
    Run *run = run_example("deadlock", "uniring:4 net.vcs=1");
    ck_assert_int_eq(run->result->status, STATUS_DEADLOCK);
    ck_assert_str_eq(run->result->network_trouble, "deadlock");
    ck_assert_int_gt(run->result->timing.waited[WAIT_NETWORK], 0);
    run_free(run);
}

TEST(time_in_handlers_is_not_blamed_on_the_network) {
    Run *run = run_on("SENDAM R0,h,R1\nBARRIER\nHALT\n"
                      "h: LI R5,500\nspin: DSUBI R5,R5,#1\nBNEZ R5,spin\nRETAM",
                      "ring:2");
    ck_assert_int_ge(run->result->timing.waited[WAIT_HANDLERS], 2000);
    ck_assert_int_lt(run->result->timing.waited[WAIT_NETWORK], 50);
    run_free(run);
}

TEST(the_all_reduce_example_fits_any_hypercube) {
    Run *run = run_example("allreduce", "hypercube:6");
    ck_assert_double_eq(double_on(run, 63, "X", 0), 32 * 65);
    run_free(run);
}

TEST(a_multicast_crosses_each_link_once) {
    Run *run = run_on("LI R4,4\nMTC1 VLR,R4\nLI R5,0b1110\nMCASTV V1,R0,R5", "linear:4");
    ck_assert_uint_eq(run->result->network.flit_hops, 3 * 5);
    ck_assert_int_eq(run->result->network.blocking, 0);
    run_free(run);
}

TEST(a_reduction_adds_every_element_of_four_bytes) {
    Run *run =
        run_source(".data\nX: .word 1, 2, 3, 4, -5\n.align 3\nY: .float 1, 2, 3, 4, -5\n.text\n"
                   "LI VLR,5\nLV.W V1,X\nALLREDUCEV.W V2,V1\nLV.S V3,Y\nALLREDUCEV.S V4,V3\nHALT",
                   "pipeline net.topology=ring:4", OWN_LENGTH);
    ck_assert_int_eq((int32_t)machine_register(run->machine, 0, REGISTER_V0 + 2, 4), -20);
    ck_assert_float_eq(as_float(machine_register(run->machine, 0, REGISTER_V0 + 4, 4)), -20);
    run_free(run);
}
