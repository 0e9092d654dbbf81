// libarchive is loaded on demand: it brings a dozen other libraries, which would add over
// 3 ms to the start of every command.
#include "emu/grade/class/zip.h"

#include <archive.h>
#include <archive_entry.h>
#include <dlfcn.h>
#include <locale.h>
#include <string.h>

typedef struct {
#define X(name) __typeof__ (&archive_##name)(name);
#include "emu/grade/class/zip_functions.def"
#undef X
} Library;

struct ZipReader {
    Library library;
    struct archive *archive;
    struct archive_entry *entry;
    const Host *host;
    const char *path;
    int64_t size, position;
    char block[8192];
    const Buffer *bytes; // or NULL, to read `path`
    bool damaged;        // the archive must be opened again before the next entry
};

const char submission_too_large[] =
    "it is larger than a submission may be: 4 MiB a file, and 32 MiB in all";
static const char missing_library[] = "zip files need libarchive 3, which is not installed";
static const char damaged_archive[] = "this is not a zip file, or it is damaged or cut short";

// It stays loaded, so later calls only look it up.
static bool load_library(Library *library) {
    void *handle = dlopen("libarchive.so.13", RTLD_LAZY);
    handle = handle ? handle : dlopen("libarchive.dylib", RTLD_LAZY);
    bool complete = handle != NULL;
#define X(name) complete = complete && (*(void **)&library->name = dlsym(handle, "archive_" #name));
#include "emu/grade/class/zip_functions.def"
#undef X
    return complete;
}

// Where things are in the headers of the zip format.
enum {
    LOCAL_FLAGS = 6,
    LOCAL_NAME_SIZE = 26,
    LOCAL_EXTRA_SIZE = 28,
    LOCAL_NAME = 30,
    CENTRAL_FLAGS = 8,
    CENTRAL_NAME_SIZE = 28,
    CENTRAL_EXTRA_SIZE = 30,
    CENTRAL_LOCAL_OFFSET = 42,
    CENTRAL_NAME = 46,
    END_CENTRAL_OFFSET = 16,
    END_SIZE = 22,
    UTF8_FLAG = 1 << 11,
};

static size_t field_at(const char *bytes, size_t size) {
    uint32_t value = 0;
    memcpy(&value, bytes, size);
    return value;
}

static bool read_at(const ZipReader *reader, size_t offset, char *out, size_t size) {
    if (reader->bytes)
        return offset + size <= reader->bytes->length &&
               memcpy(out, reader->bytes->data + offset, size);
    return host_read_at(reader->host, reader->path, offset, out, size) == size;
}

// libarchive withholds a name that it cannot convert: one falsely marked as UTF-8, or any but ASCII
// where the C.UTF-8 locale is missing. The header that it has just passed holds the bytes.
static void add_stored_name(const ZipReader *reader, Buffer *name) {
    char before[4096];
    size_t end = (size_t)reader->library.filter_bytes(reader->archive, 0);
    size_t size = end < sizeof before ? end : sizeof before;
    bool is_read = read_at(reader, end - size, before, size);
    for (size_t back = LOCAL_NAME + 1; is_read && back <= size; back++) {
        const char *header = before + size - back;
        size_t length = field_at(header + LOCAL_NAME_SIZE, 2);
        if (memcmp(header, "PK\3\4", 4) == 0 && length &&
            LOCAL_NAME + length + field_at(header + LOCAL_EXTRA_SIZE, 2) == back) {
            buffer_append(name, header + LOCAL_NAME, length);
            return;
        }
    }
    buffer_printf(name, "unnamed at byte %zu", end);
}

static la_ssize_t read_block(struct archive *archive, void *context, const void **block) {
    (void)archive;
    ZipReader *reader = context;
    size_t left = reader->position < reader->size ? (size_t)(reader->size - reader->position) : 0;
    size_t size = left < sizeof reader->block ? left : sizeof reader->block;
    if (size && !read_at(reader, (size_t)reader->position, reader->block, size))
        return ARCHIVE_FATAL;
    reader->position += (int64_t)size;
    *block = reader->block;
    return (la_ssize_t)size;
}

static la_int64_t seek(struct archive *archive, void *context, la_int64_t offset, int whence) {
    (void)archive;
    ZipReader *reader = context;
    int64_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? reader->position : reader->size;
    if (offset < -from || offset > INT64_MAX - from)
        return ARCHIVE_FATAL;
    return reader->position = from + offset;
}

static bool open_archive(ZipReader *reader) {
    const Library *library = &reader->library;
    reader->damaged = false;
    reader->position = 0;
    reader->archive = library->read_new();
    library->read_support_format_zip_seekable(reader->archive);
    library->read_set_seek_callback(reader->archive, seek);
    return library->read_open(reader->archive, reader, NULL, read_block, NULL) == ARCHIVE_OK;
}

static bool visit_entry(ZipReader *reader, ZipVisitor visit, void *context) {
    const Library *library = &reader->library;
    const char *raw = library->entry_pathname(reader->entry);
    FREED_BY(buffer_free) Buffer name = {0};
    if (raw && *raw)
        buffer_add(&name, raw);
    else
        add_stored_name(reader, &name);
    unsigned type = library->entry_filetype(reader->entry);
    ZipEntry entry = {name.data, library->entry_size(reader->entry), type == AE_IFLNK, reader};
    return type == AE_IFDIR || visit(context, &entry);
}

// Visits from entry `*next` on, until the end or an entry whose data is damaged.
static const char *visit_rest(ZipReader *reader, size_t *next, ZipVisitor visit, void *context) {
    for (size_t index = 0; !reader->damaged; index++) {
        int status = reader->library.read_next_header(reader->archive, &reader->entry);
        if (status == ARCHIVE_EOF)
            return NULL;
        if (status == ARCHIVE_FATAL)
            return damaged_archive;
        if (index < *next)
            continue;
        *next = index + 1;
        if (!visit_entry(reader, visit, context)) {
            reader->damaged = false;
            break;
        }
    }
    return NULL;
}

const char *zip_visit(const Host *host, const char *path, const Buffer *bytes, ZipVisitor visit,
                      void *context) {
    ZipReader reader = {.host = host, .path = path, .bytes = bytes};
    reader.size = (int64_t)(bytes ? bytes->length : host_inspect(host, path).size);
    if (!load_library(&reader.library))
        return missing_library;
    // libarchive converts the names that are marked as UTF-8 to the locale's encoding.
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t before = uselocale(utf8);
    const char *problem = NULL;
    size_t next = 0;
    do {
        problem =
            open_archive(&reader) ? visit_rest(&reader, &next, visit, context) : damaged_archive;
        reader.library.read_free(reader.archive);
    } while (!problem && reader.damaged);
    uselocale(before);
    if (utf8)
        freelocale(utf8);
    return problem;
}

const char *zip_read_entry(const ZipEntry *entry, size_t limit, Buffer *bytes) {
    ZipReader *reader = entry->reader;
    if (reader->library.entry_is_encrypted(reader->entry))
        return "it is protected by a password";
    if (entry->size > 0 && (uint64_t)entry->size > limit)
        return submission_too_large;
    for (;;) {
        char chunk[16384];
        ssize_t size = reader->library.read_data(reader->archive, chunk, sizeof chunk);
        if (!size)
            return NULL;
        reader->damaged = size < 0;
        if (size < 0)
            return "it is damaged inside the zip file";
        if (bytes->length + (size_t)size > limit)
            return submission_too_large;
        buffer_append(bytes, chunk, (size_t)size);
    }
}

static la_ssize_t append_block(struct archive *archive, void *out, const void *bytes, size_t size) {
    (void)archive;
    buffer_append(out, bytes, size);
    return (la_ssize_t)size;
}

// libarchive would do this only in a UTF-8 locale.
static void mark_names_as_utf8(char *zip, size_t size) {
    char *central = zip + field_at(zip + size - END_SIZE + END_CENTRAL_OFFSET, 4);
    while (memcmp(central, "PK\1\2", 4) == 0) {
        central[CENTRAL_FLAGS + 1] |= UTF8_FLAG >> 8;
        zip[field_at(central + CENTRAL_LOCAL_OFFSET, 4) + LOCAL_FLAGS + 1] |= UTF8_FLAG >> 8;
        central += CENTRAL_NAME + field_at(central + CENTRAL_NAME_SIZE, 2) +
                   field_at(central + CENTRAL_EXTRA_SIZE, 2);
    }
}

void zip_add_comment(Buffer *zip, const char *comment) {
    uint16_t size = (uint16_t)strlen(comment);
    memcpy(zip->data + zip->length - sizeof size, &size, sizeof size);
    buffer_add(zip, comment);
}

// Entries are given no time, which a zip stores in the local zone. They get its earliest, in 1980.
const char *zip_write(const ZipMember *members, size_t count, Buffer *out) {
    size_t start = out->length;
    Library library;
    if (!load_library(&library))
        return missing_library;
    struct archive *archive = library.write_new();
    library.write_set_format_zip(archive);
    library.write_set_bytes_in_last_block(archive, 1);
    bool written = library.write_open(archive, out, NULL, append_block, NULL) == ARCHIVE_OK;
    for (const ZipMember *member = members; written && member < members + count; member++) {
        struct archive_entry *entry = library.entry_new();
        size_t size = member->bytes.length;
        library.entry_set_pathname(entry, member->name);
        library.entry_set_size(entry, (la_int64_t)size);
        library.entry_set_mode(entry, AE_IFREG | (member->executable ? 0755 : 0644));
        written =
            library.write_header(archive, entry) >= ARCHIVE_WARN &&
            library.write_data(archive, buffer_text(&member->bytes), size) == (la_ssize_t)size;
        library.entry_free(entry);
    }
    written &= library.write_close(archive) == ARCHIVE_OK;
    library.write_free(archive);
    if (written)
        mark_names_as_utf8(out->data + start, out->length - start);
    return written ? NULL : "libarchive could not write the zip file";
}
