// R20 and R21 count the trips of the outer and inner loops. Whatever changes is made from a few of
// their bits, so that trips sometimes repeat, and sometimes only seem to.
#include "tests/property/generate/generate_loops.h"

typedef struct {
    Random *random;
    Buffer *out;
    int labels;
    int rare; // how seldom a statement changes something
} Writer;

static int between(Writer *writer, int64_t low, int64_t high) {
    return (int)random_between(writer->random, low, high);
}

// Each ? becomes a register's number, and each $ an offset.
static void write_line(Writer *writer, const char *line) {
    for (; *line; line++)
        if (*line == '?')
            buffer_printf(writer->out, "%d", between(writer, 1, 4));
        else if (*line == '$')
            buffer_printf(writer->out, "%d", 8 * between(writer, 0, between(writer, 0, 60)));
        else
            buffer_add_char(writer->out, *line);
    buffer_add_char(writer->out, '\n');
}

// Leaves a number below 64 in R10.
static void write_changing_number(Writer *writer) {
    static const int masks[] = {1, 3, 4, 7, 8, 16, 24, 32, 63};
    buffer_printf(writer->out, "ANDI R10,R%d,#%d\n", between(writer, 20, 21),
                  PICK(writer->random, masks));
}

static void write_work(Writer *writer) {
    static const char *const lines[] = {"LV V?,pool+$(R11)",
                                        "LV V?,pool+$(R12)",
                                        "LV.S V?,pool+$(R12)",
                                        "SV pool+$(R11),V?",
                                        "SV pool+$(R12),V?",
                                        "LVWS V?,(R14,R13)",
                                        "SVWS (R14,R13),V?",
                                        "LVI V?,(R14+V7)",
                                        "SVI (R14+V7),V?",
                                        "ADDV V?,V?,V?",
                                        "MULV V?,V?,V?",
                                        "MULVS.D V?,V?,F?",
                                        "DIVV V?,V?,V?",
                                        "ANDV V?,V?,V?",
                                        "SUMV F?,V?",
                                        "POP R?,VM",
                                        "L.D F?,pool+$(R11)",
                                        "S.D F?,pool+$(R12)",
                                        "LD R?,pool+$(R12)",
                                        "SD R?,pool+$(R11)",
                                        "ADD.D F?,F?,F?",
                                        "MUL.D F?,F?,F?",
                                        "DIV.D F?,F?,F?",
                                        "DADDU R?,R?,R?",
                                        "DADDU R?,R?,R?",
                                        "DMUL R?,R?,R?",
                                        "NOP",
                                        "CVM"};
    write_line(writer, PICK(writer->random, lines));
}

static void write_change(Writer *writer) {
    static const char *const lines[] = {"SETVL R9,R10",
                                        "ADDI R10,R10,#3\nSETVL R9,R10",
                                        "LI VLR,MVL",
                                        "DSLL R11,R10,#3",
                                        "DSLL R12,R10,#3",
                                        "DSLL R11,R10,#7",
                                        "DSLL R12,R10,#7",
                                        "ANDI R10,R10,#7\nDSLL R13,R10,#3",
                                        "DSLL R10,R10,#3\nANDV V7,V6,R10",
                                        "DSLL R10,R10,#3\nSGEVS.L V6,R10",
                                        "MOVI2FP F8,R10\nMVTM VM,F8",
                                        "SNEVS.D V?,F?",
                                        "JAL routine"};
    write_changing_number(writer);
    write_line(writer, PICK(writer->random, lines));
}

static void write_statements(Writer *writer, int count) {
    for (; count; count--) {
        if (!one_in(writer->random, writer->rare)) {
            write_work(writer);
        } else if (!one_in(writer->random, 4)) {
            write_change(writer);
        } else {
            int label = writer->labels++;
            write_changing_number(writer);
            buffer_printf(writer->out, "BNEZ R10,skip%d\n", label);
            write_statements(writer, between(writer, 1, 2));
            buffer_printf(writer->out, "skip%d:\n", label);
        }
    }
}

static void write_loop(Writer *writer, int counter, int64_t most_trips) {
    int label = writer->labels++;
    bool nests = counter == 20 && one_in(writer->random, 2);
    int trips = between(writer, 2, nests ? 12 : most_trips);
    buffer_printf(writer->out, "LI R%d,#%d\nloop%d:\n", counter, trips, label);
    write_statements(writer, between(writer, 0, 6));
    for (int inner = nests ? between(writer, 1, 2) : 0; inner; inner--)
        write_loop(writer, counter + 1, 2 + most_trips / trips);
    write_statements(writer, between(writer, 0, 3));
    buffer_printf(writer->out, "SUBI R%d,R%d,#1\nBNEZ R%d,loop%d\n", counter, counter, counter,
                  label);
}

void random_loops(Random *random, int64_t most_trips, Buffer *source) {
    Writer writer = {random, source, .rare = (int)random_between(random, 2, 9)};
    buffer_add(source, ".data\npool: .fill 1400,8,1.5\n.text\nJ begin\nroutine:\n");
    write_work(&writer);
    buffer_add(source, "JR R31\nbegin:\nLA R14,pool\nLI R13,#16\nCVI V6,#8\nCVI V7,#24\n");
    for (int loops = between(&writer, 1, 3); loops; loops--) {
        write_loop(&writer, 20, most_trips);
        write_statements(&writer, between(&writer, 0, 4));
    }
}
