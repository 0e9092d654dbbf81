// Prints one of the manual's tables, in Markdown, from the table that the program itself uses.
#include "emu/formats/machine_file.h"
#include "isa/dlxv/disassemble.h"

#include <stdio.h>

static void print_spellings_and_operands(const InstructionInfo *info, Buffer *out) {
    buffer_printf(out, "| `%s` | ", info->spellings);
    info_print_operands(info, out);
    buffer_add(out, " | ");
}

static void print_vector_instructions(Buffer *out) {
    buffer_add(out, "| Spellings | Operands | Types | Class | Meaning |\n|---|---|---|---|---|\n");
    for (const InstructionInfo *info = instruction_table; info < instruction_table + OPCODE_LIMIT;
         info++) {
        if (!info->spellings || !(info->traits & TRAIT_VECTOR))
            continue;
        print_spellings_and_operands(info, out);
        for (ElementType type = 0; type < TYPE_COUNT; type++)
            if (info_takes_type(info, type))
                buffer_add_char(out, type_suffix(type));
        buffer_printf(out, " | %s | %s |\n", class_name(info->unit_class), info->meaning);
    }
}

static void print_scalar_class(UnitClass unit_class, Buffer *out) {
    size_t heading_start = out->length;
    buffer_printf(out, "\n| Class %s | Operands | Meaning |\n|---|---|---|\n",
                  class_name(unit_class));
    size_t rows_start = out->length;
    for (const InstructionInfo *info = instruction_table; info < instruction_table + OPCODE_LIMIT;
         info++) {
        if (!info->spellings || info->traits & TRAIT_VECTOR || info->unit_class != unit_class)
            continue;
        print_spellings_and_operands(info, out);
        buffer_printf(out, "%s |\n", info->meaning);
    }
    if (out->length == rows_start)
        buffer_truncate(out, heading_start);
}

static void print_scalar_instructions(Buffer *out) {
    for (UnitClass unit_class = 0; unit_class <= CLASS_CONV; unit_class++)
        print_scalar_class(unit_class, out);
}

static void print_settings(Buffer *out) {
    Settings defaults = settings_default();
    buffer_add(out, "| Key | Default | Takes | Meaning |\n|---|---|---|---|\n");
    for (const Setting *setting = setting_table; setting < setting_table + setting_count;
         setting++) {
        buffer_printf(out, "| `%s` | ", setting->key);
        setting_print(setting, &defaults, out);
        buffer_add(out, " | ");
        setting_print_range(setting, out);
        buffer_printf(out, " | %s |\n", setting->meaning);
    }
}

// How each preset differs from the first, which is the default.
static void print_presets(Buffer *out) {
    Settings defaults = settings_default();
    buffer_add(out, "| Preset | Changes from the default |\n|---|---|\n");
    for (size_t i = 1; i < preset_count; i++) {
        Settings machine = preset_settings(&presets[i]);
        buffer_printf(out, "| `%s` |", presets[i].name);
        for (const Setting *setting = setting_table; setting < setting_table + setting_count;
             setting++) {
            if (setting->is_in_bits || !setting_differs(setting, &machine, &defaults))
                continue;
            buffer_printf(out, " `%s=", setting->key);
            setting_print(setting, &machine, out);
            buffer_add_char(out, '`');
        }
        buffer_add(out, " |\n");
    }
}

int main(int count, char **arguments) {
    static const struct {
        const char *name;
        void (*print)(Buffer *out);
    } tables[] = {{"vector", print_vector_instructions},
                  {"scalar", print_scalar_instructions},
                  {"settings", print_settings},
                  {"presets", print_presets}};
    for (size_t i = 0; count == 2 && i < COUNT_OF(tables); i++)
        if (strcmp(arguments[1], tables[i].name) == 0) {
            Buffer out = {0};
            tables[i].print(&out);
            fputs(buffer_text(&out), stdout);
            buffer_free(&out);
            return 0;
        }
    fputs("usage: manual_tables vector|scalar|settings|presets\n", stderr);
    return 2;
}
