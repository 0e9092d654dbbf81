// Loops such as cruise (emu/machine/recall/cruise.h), and others that only look like them. R11 to
// R13 walk through arrays, R20 counts the trips, and R1 to R4 hold what is made from it.
#include "tests/property/generate/generate_loops.h"

typedef struct {
    Random *random;
    Buffer *out;
    int mvl, labels;
    char suffix; // of most elements in this loop
} Writer;

static int between(Writer *writer, int64_t low, int64_t high) {
    return (int)random_between(writer->random, low, high);
}

static int size_of(const Writer *writer) {
    return writer->suffix == 'D' || writer->suffix == 'L' ? 8 : 4;
}

// ? is a register's number, @ a pointer, $ an offset, % a number, * a suffix and ~ a label's
// number.
static void write_line(Writer *writer, const char *line) {
    Buffer *out = writer->out;
    for (; *line; line++)
        if (*line == '?')
            buffer_printf(out, "%d", between(writer, 1, 4));
        else if (*line == '@')
            buffer_printf(out, "R%d", between(writer, 11, 13));
        else if (*line == '$')
            buffer_printf(out, "%d", one_in(writer->random, 2) ? 0 : 8 * between(writer, -9, 9));
        else if (*line == '%')
            buffer_printf(out, "%d", between(writer, -3, 40));
        else if (*line == '*')
            buffer_printf(out, "%c",
                          one_in(writer->random, 30) ? "DSWL"[between(writer, 0, 3)]
                                                     : writer->suffix);
        else if (*line == '~')
            buffer_printf(out, "%d", writer->labels);
        else
            buffer_add_char(out, *line);
    buffer_add_char(out, '\n');
    writer->labels++;
}

static void write_usual(Writer *writer) {
    static const char *const lines[] = {"LV.* V?,$(@)",
                                        "SV.* $(@),V?",
                                        "MAXV.* V?,V?,V?",
                                        "LV.* V1,$(@)\nSUBV.* V?,V1,V?",
                                        "ADDV.* V4,V?,V?\nSV.* $(@),V4",
                                        "LV.* V2,$(R12)\nADDV.* V3,V?,V2\nSV.* $(R12),V3",
                                        "LV.* V2,R13\nSUBV.* V2,V2,V1\nSV.* R13,V2"};
    write_line(writer, PICK(writer->random, lines));
}

static void write_other_work(Writer *writer) {
    static const char *const lines[] = {"LVWS.* V?,(@,R15)",
                                        "SVWS.* (@,R15),V?",
                                        "LVI.* V?,(@+V7)",
                                        "SVI.* (@+V7),V?",
                                        "DSLL R5,R20,#3\nLVWS.* V?,(R14,R5)",
                                        "DSLL R5,R20,#3\nDADDU R5,R5,R14\nLV.* V?,R5",
                                        "DSLL R5,R20,#4\nANDI R5,R5,#255\nSV.* D(R5),V?",
                                        "ADDVS.* V?,V?,R?",
                                        "MULVS.D V?,V?,F?",
                                        "MOVV V?,V?",
                                        "MOVV.* V?,R?",
                                        "PACKLO V?,V?,V?",
                                        "NOTV V?,V?",
                                        "SUMV.D F?,V?",
                                        "POP R?,VM",
                                        "SGTVV.* V?,V?",
                                        "SLTVV.* V?,V?\nLV.* V?,$(@)\nSV.* $(@),V?\nCVM",
                                        "CVM",
                                        "SETVL R9,R20",
                                        "LI VLR,MVL",
                                        "L.D F?,$(@)",
                                        "S.D F?,$(@)",
                                        "S.D F?,E\nL.D F?,E",
                                        "LD R?,$(@)",
                                        "SD R?,$(@)",
                                        "SD R14,$(@)",
                                        "LW R?,$(@)\nSB R?,$(@)",
                                        "MOVI2FP F?,R?",
                                        "MOVFP2I R?,F?",
                                        "MVTM VM,R?",
                                        "MVTM VM,V?\nADDV.* V?,V?,V?\nCVM",
                                        "MVFM V?,VM",
                                        "CVI V?,R?",
                                        "CMPZV.* V?,V?",
                                        "DIVV.* V?,V?,V?",
                                        "SUBSV.* V?,R?,V?",
                                        "ADDVS.* V?,V?,#%",
                                        "MAXV.L R?,V?",
                                        "PRINT R?",
                                        "SLT R5,R20,#%\nLI VLR,R5",
                                        "C.LT.D F?,F?\nBC1T skip~\nSV.* $(@),V?\nskip~:",
                                        "JAL leaf",
                                        "JAL step\nJAL leaf",
                                        "LVWS.* V1,(@,R15)\nADDV.* V?,V1,V?\nSVWS.* (@,R15),V?",
                                        "ADD.D F?,F?,F?"};
    write_line(writer, PICK(writer->random, lines));
}

static void write_counting(Writer *writer) {
    static const char *const lines[] = {"DADDU R?,R?,R?",
                                        "DADDIU R?,R?,#%",
                                        "DSUBU R?,R20,R?",
                                        "ADDU R?,R?,R20",
                                        "ADDI R?,R?,#300000000",
                                        "SLL R?,R20,#27",
                                        "DSLL R?,R20,#59",
                                        "DMUL R?,R20,R?",
                                        "XOR R?,R?,R20",
                                        "MUL R?,R20,#100000000",
                                        "SUBI R?,R?,#%",
                                        "LI R?,#2147483630",
                                        "LI R?,#4294967280",
                                        "SGEU R?,R?,R20",
                                        "DSLTU R?,R?,#%",
                                        "BNE R?,R20,skip~\nADD.D F?,F?,F?\nskip~:",
                                        "BLTZ R?,skip~\nADD.D F?,F?,F?\nskip~:",
                                        "SRL R?,R20,#3",
                                        "LI R?,#%",
                                        "SLT R?,R?,R20",
                                        "SLTU R?,R?,R?",
                                        "SEQ R?,R20,#%",
                                        "MOVN R?,R20,R?",
                                        "DSUBU R5,R20,#%\nDDIV R?,R?,R5",
                                        "BLT R?,R?,skip~\nADD.D F?,F?,F?\nskip~:",
                                        "BGEU R?,R20,skip~\nDADDIU R?,R?,#1\nskip~:",
                                        "BEQZ R?,skip~\nNOP\nskip~:"};
    write_line(writer, PICK(writer->random, lines));
}

static void write_statements(Writer *writer, int count, int rare) {
    for (; count; count--)
        if (!one_in(writer->random, rare))
            write_usual(writer);
        else if (one_in(writer->random, 2))
            write_other_work(writer);
        else
            write_counting(writer);
}

static void write_steps(Writer *writer) {
    int strip = writer->mvl * size_of(writer);
    const int steps[] = {0, 8, -8, 24, strip, strip, strip, -strip, 2 * strip};
    int common = PICK(writer->random, steps);
    for (int pointer = 11; pointer <= 13; pointer++)
        buffer_printf(writer->out, "DADDIU R%d,R%d,#%d\n", pointer, pointer,
                      one_in(writer->random, 5) ? PICK(writer->random, steps) : common);
}

static void write_loop(Writer *writer, int most_trips) {
    static const char *const endings[] = {"BNEZ R20,loop", "BGTZ R20,loop",
                                          "SLT R6,R0,R20\nBNEZ R6,loop"};
    writer->suffix = "DDDSWL"[between(writer, 0, 5)];
    for (int pointer = 11; pointer <= 13; pointer++)
        buffer_printf(writer->out, "LA R%d,%c+%d\n", pointer,
                      one_in(writer->random, 3) ? "EU"[between(writer, 0, 1)] : writer->suffix,
                      4096 + (one_in(writer->random, 2) ? 0 : 8 * between(writer, 0, 200)));
    int label = writer->labels++;
    int rare = between(writer, 1, 8);
    buffer_printf(writer->out, "LI R15,#%d\nLI R20,#%d\nloop%d:\n", 8 * between(writer, -2, 3),
                  between(writer, 3, most_trips), label);
    write_statements(writer, between(writer, 1, 5), rare);
    write_steps(writer);
    write_statements(writer, between(writer, 0, 1), rare);
    buffer_printf(writer->out, "DSUBU R20,R20,#1\n%s%d\n", PICK(writer->random, endings), label);
    // These wait for whatever the loop left unfinished.
    write_line(writer, "L.D F5,$(@)\nADD.D F5,F5,F5\nL.D F6,D+4096\nS.D F6,$(@)");
}

static void write_array(Writer *writer, char name, const char *directive, int items) {
    buffer_printf(writer->out, ".align 3\n%c: .rept %d\n.%s 1", name, items / 41, directive);
    for (int i = 1; i < 41; i++)
        buffer_printf(writer->out, ",%d", between(writer, -99, 99));
    buffer_add(writer->out, "\n.endr\n");
}

void random_counted_loops(Random *random, int64_t mvl, int64_t most_trips, Buffer *source) {
    Writer writer = {random, source, (int)mvl};
    buffer_add(source, ".data\n");
    write_array(&writer, 'W', "word", 2200);
    write_array(&writer, 'S', "float", 2200);
    write_array(&writer, 'D', "double", 1400);
    write_array(&writer, 'L', "dword", 1100);
    write_array(&writer, 'E', "double", 1400);
    buffer_add(source, "U: .space 60000\n"); // has pages that nothing has touched
    buffer_printf(source, ".text\nLA R14,D\nCVI V7,#24\nLI R21,#%d\nagain:\n",
                  between(&writer, 1, 4));
    if (one_in(random, 2))
        write_loop(&writer, (int)most_trips);
    buffer_add(source, "JAL kernel\nDSUBU R21,R21,#1\nBNEZ R21,again\nHALT\n"
                       "step: LV V3,R13\nDADDIU R1,R1,#3\nleaf: JR R31\nkernel: MOVE R22,R31\n");
    write_loop(&writer, (int)most_trips);
    buffer_add(source, "JR R22\n");
}
