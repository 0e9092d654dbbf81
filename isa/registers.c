#include "isa/registers.h"

#define TEN(prefix)                                                                                \
    prefix "0", prefix "1", prefix "2", prefix "3", prefix "4", prefix "5", prefix "6",            \
        prefix "7", prefix "8", prefix "9"
#define WHOLE_FILE(letter) TEN(letter), TEN(letter "1"), TEN(letter "2"), letter "30", letter "31"

const char *register_name(Register id) {
    static const char *const names[REGISTER_COUNT] = {
        WHOLE_FILE("R"), WHOLE_FILE("F"), WHOLE_FILE("V"), "VM", "VLR", "the compare flag", "R0"};
    return names[id];
}
