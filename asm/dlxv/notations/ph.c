// The vector code of Patterson and Hennessy's RISC-V edition: a scalar mnemonic with `.v` or `.vs`.
#include "asm/dlxv/notations/rv64.h"

#define TYPED(stem, type)                                                                          \
    {"F" stem "." type ".V F" stem "." type ".VV", stem "VV." type},                               \
        {"F" stem "." type ".VS", stem "VS." type}, {                                              \
        "F" stem "." type ".SV", stem "SV." type                                                   \
    }
#define ARITHMETIC(stem) TYPED(stem, "D"), TYPED(stem, "S")

static const Word words[] = {
    {"FLD.V", "LV.D"}, {"FSD.V", "SV.D"}, {"FLW.V", "LV.S"}, {"FSW.V", "SV.S"},
    ARITHMETIC("ADD"), ARITHMETIC("SUB"), ARITHMETIC("MUL"), ARITHMETIC("DIV"),
};

static const Spelling spelling = {RV64_SPELLING(words, Rv64State), .lower = rv64_lower};

const FrontEnd ph_front_end = {"ph", RV64_NOTATION(&spelling), .weigh = weigh_words,
                               .title = "Patterson and Hennessy, RISC-V edition"};
