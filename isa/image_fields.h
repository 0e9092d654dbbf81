// The little-endian fields from which every set's image files are made.
#pragma once

#include "isa/image.h"

void put_field(Buffer *out, uint64_t value, size_t size);
void put_symbol(Buffer *out, const ImageSymbol *symbol, size_t address_size);
void put_files(Buffer *out, const Image *image);
void put_inputs(Buffer *out, const Image *image);
// Of all from `start` on.
void put_checksum(Buffer *out, size_t start);

// After the first problem every read gives zero, so its callers need not check each one.
typedef struct {
    const char *at;
    size_t left;
    Image *image;
    const char *problem;
} FieldReader;

// Returns whether there has been no problem so far.
bool insist(FieldReader *reader, bool condition, const char *problem);
// NULL after a problem.
const char *get_bytes(FieldReader *reader, size_t size);
uint64_t get_field(FieldReader *reader, size_t size);
uint32_t get_word(FieldReader *reader);
const char *get_string(FieldReader *reader);
// Names are printed as assembly, so they must be able to pass as identifiers.
const char *get_name(FieldReader *reader);
// These add to the image. The caller reads a symbol's name, and checks its range.
const ImageSymbol *get_symbol(FieldReader *reader, const char *name, size_t address_size);
void get_files(FieldReader *reader);
void get_inputs(FieldReader *reader);
// It must be the last field.
void get_checksum(FieldReader *reader, const char *start);
// Reports it, and returns false.
bool refuse_version(Diagnostics *diagnostics, const char *path, uint32_t found, int known);
