// Doubles an array on 1, 2 and 4 lanes: cc lanes.c $(pkg-config --cflags --libs chime)
#include <chime.h>
#include <inttypes.h>
#include <stdio.h>

static const char source[] = ".data\n"
                             "X: .space 64*8\n"
                             ".text\n"
                             "LV V1,X\n"
                             "ADDVV.D V2,V1,V1\n"
                             "SV V2,X\n";

int main(void) {
    const char *lanes[] = {"1", "2", "4"};
    ChimeSession *chime = chime_new();
    int failed = chime_use_machine(chime, "textbook");
    for (int i = 0; i < 3 && !failed; i++) {
        double x[64] = {1.5, 21};
        uint64_t address = 0;
        failed = chime_set(chime, "lanes", lanes[i]) || chime_assemble(chime, "double.s", source) ||
                 chime_find(chime, "X", &address, NULL) ||
                 chime_write(chime, 0, address, x, sizeof x) || chime_run(chime) ||
                 chime_read(chime, 0, address, x, sizeof x);
        if (!failed)
            printf("lanes %s: %" PRId64 " cycles, X[1] = %g\n", lanes[i],
                   chime_count(chime, CHIME_CYCLES), x[1]);
    }
    fputs(chime_messages(chime), stderr);
    chime_free(chime);
    return failed;
}
