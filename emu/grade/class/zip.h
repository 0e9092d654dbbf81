// Zip archives, through libarchive. Nothing is ever unpacked by name, so no entry can reach a path.
// Functions return NULL, or the cause of their failure.
#pragma once

#include "isa/support/buffer.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct ZipReader ZipReader;

typedef struct {
    const char *name; // UTF-8 with forward slashes, whatever the archive has
    int64_t size;     // as declared, which proves nothing
    bool is_link;
    ZipReader *reader;
} ZipEntry;

// Is given every entry but folders, until it returns false.
typedef bool (*ZipVisitor)(void *context, const ZipEntry *entry);

// Reads `bytes`, or the file at `path` if that is NULL.
const char *zip_visit(const char *path, const Buffer *bytes, ZipVisitor visit, void *context);
// Stops at `limit`. A failure costs only this entry.
const char *zip_read_entry(const ZipEntry *entry, size_t limit, Buffer *bytes);

extern const char submission_too_large[];

typedef struct {
    const char *name;
    Buffer bytes;
    bool executable;
} ZipMember;

// The same members give the same bytes.
const char *zip_write(const ZipMember *members, size_t count, Buffer *out);

// A name from an archive or a folder as UTF-8: Chinese systems write GBK.
void decode_name(const char *raw, Buffer *name);
