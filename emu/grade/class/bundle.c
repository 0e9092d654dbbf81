#include "emu/grade/class/bundle.h"

#include "emu/grade/class/zip.h"
#include "isa/support/decode.h"
#include "isa/support/text.h"

#include <strings.h>

// A zip or folder being read, and the prefix of the names in it.
typedef struct {
    Bundle *bundle;
    const char *prefix;
    int depth;
    const char *root; // of a folder: the real path that links may not leave
} Inside;

static void refuse(Bundle *bundle, const char *problem) {
    bundle->problem = bundle->problem ? bundle->problem : problem;
}

static void refuse_name(Bundle *bundle, const char *name) {
    refuse(bundle,
           arena_printf(&bundle->arena, "the name '%.200s' points outside the submission", name));
}

static bool count_entry(Bundle *bundle) {
    if (++bundle->entries > LIMIT_SUBMISSION_FILES)
        refuse(bundle, arena_printf(&bundle->arena, "the submission has more than %d files",
                                    LIMIT_SUBMISSION_FILES));
    return !bundle->problem;
}

static size_t room_for(const Bundle *bundle, const char *name) {
    size_t left = LIMIT_SUBMISSION_BYTES - bundle->bytes;
    return readable_bytes(name) < left ? readable_bytes(name) : left;
}

static bool add_entry(void *context, const ZipEntry *entry);

// Only a suggestion, for when the file does not assemble.
static const char *likelier_encoding(const Bundle *bundle, const Buffer *bytes,
                                     const Buffer *text) {
    const char *used = encoding_of(buffer_text(bytes), bytes->length, bundle->encoding);
    if (strcasecmp(used, "UTF-8") != 0 && text_is_utf8(buffer_text(bytes), bytes->length))
        return "utf-8";
    return text_is_utf8(buffer_text(text), text->length) ? NULL : "gbk";
}

// Frees `bytes`, which count against the limit even if they were of no use.
static void add_file(Bundle *bundle, const char *name, const char *problem, Buffer *bytes,
                     int depth) {
    bundle->bytes += bytes->length;
    BundledFile file = {name, readable_bytes(name) || problem ? problem : not_a_source};
    bool is_zip = !file.problem && has_extension(name, ".zip");
    if (is_zip && depth == LIMIT_ZIP_DEPTH) {
        file.problem = "it is inside too many other zip files";
    } else if (is_zip) {
        Inside inside = {bundle, arena_printf(&bundle->arena, "%s/", name), depth + 1};
        file.problem = zip_visit(NULL, NULL, bytes, add_entry, &inside);
    } else if (!file.problem) {
        file.problem = decode_text(buffer_text(bytes), bytes->length, bundle->encoding, &file.text);
        file.likelier_encoding = likelier_encoding(bundle, bytes, &file.text);
    }
    if (!is_zip || file.problem)
        array_push(&bundle->files, file);
    buffer_free(bytes);
}

static bool add_entry(void *context, const ZipEntry *entry) {
    const Inside *inside = context;
    Bundle *bundle = inside->bundle;
    const char *name = decode_name(&bundle->arena, entry->name, bundle->encoding);
    if (is_litter(name))
        return true;
    if (leaves_its_folder(name))
        refuse_name(bundle, name);
    if (!count_entry(bundle))
        return false;
    Buffer bytes = {0};
    const char *problem = entry->is_link ? "it is a symbolic link"
                          : readable_bytes(name)
                              ? zip_read_entry(entry, room_for(bundle, name), &bytes)
                              : NULL;
    add_file(bundle, arena_printf(&bundle->arena, "%s%.1000s", inside->prefix, name), problem,
             &bytes, inside->depth);
    return true;
}

static void add_host_file(const Inside *inside, const char *name, const char *path, bool trusted);

static void add_folder(const Inside *outer, const char *name, const char *path) {
    Bundle *bundle = outer->bundle;
    const char *root = outer->root ? outer->root : host_resolve(bundle->host, path, &bundle->arena);
    Inside inside = {bundle, *name ? arena_printf(&bundle->arena, "%s/", name) : "",
                     outer->depth + 1, root};
    Names names = {0};
    const char *problem = NULL;
    if (inside.depth > LIMIT_SUBMISSION_DEPTH)
        refuse(bundle, "the submission's folders are nested too deeply");
    else if ((problem = list_folder(bundle->host, path, &bundle->arena, &names)))
        add_file(bundle, *name ? name : "the folder", problem, &(Buffer){0}, 0);
    for (size_t i = 0; i < names.count && count_entry(bundle); i++) {
        const char *own = decode_name(&bundle->arena, names.items[i], bundle->encoding);
        add_host_file(&inside, arena_printf(&bundle->arena, "%s%s", inside.prefix, own),
                      arena_printf(&bundle->arena, "%s/%s", path, names.items[i]), false);
    }
}

static void add_host_file(const Inside *inside, const char *name, const char *path, bool trusted) {
    Bundle *bundle = inside->bundle;
    FileFacts facts = host_inspect(bundle->host, path);
    const char *problem = NULL;
    Buffer bytes = {0};
    if (facts.is_link && !trusted &&
        !lies_inside(host_resolve(bundle->host, path, &bundle->arena), inside->root)) {
        problem = "it is a symbolic link that leads out of the submission";
    } else if (facts.problem) {
        problem = facts.problem;
    } else if (facts.kind == FILE_FOLDER) {
        add_folder(inside, name, path);
        return;
    } else if (facts.kind != FILE_REGULAR && !trusted) {
        problem = "it is not a regular file";
    } else if (readable_bytes(name)) {
        problem = facts.size > room_for(bundle, name)
                      ? submission_too_large
                      : host_peek(bundle->host, path, room_for(bundle, name), &bytes);
    }
    add_file(bundle, *name ? name : "the folder", problem, &bytes, 0);
}

static void add_spooled(Bundle *bundle, const Roster *roster, const Part *part) {
    Buffer bytes = {0};
    const char *problem = part->size > room_for(bundle, part->name) ? submission_too_large : NULL;
    if (!problem && !read_spooled(roster, part, &bytes))
        problem = "its temporary copy could not be read";
    add_file(bundle, part->name, problem, &bytes, 0);
}

static void add_part(Bundle *bundle, const Roster *roster, const Part *part) {
    if (part->is_unsafe)
        refuse_name(bundle, part->name);
    else if (part->problem)
        add_file(bundle, part->name, part->problem, &(Buffer){0}, 0);
    else if (part->path)
        add_host_file(&(Inside){bundle}, part->name, part->path, part->follows_link);
    else
        add_spooled(bundle, roster, part);
}

void bundle_load(Bundle *bundle, const Roster *roster, const Submission *submission) {
    *bundle = (Bundle){.encoding = submission->encoding ? submission->encoding : roster->encoding,
                       .host = roster->host};
    for (const Part *part = submission->parts; part && count_entry(bundle); part = part->next) {
        size_t first = bundle->files.count;
        add_part(bundle, roster, part);
        for (size_t i = first; i < bundle->files.count; i++)
            bundle->files.items[i].entry = part->entry;
    }
}

void bundle_free(Bundle *bundle) {
    array_each (file, &bundle->files)
        buffer_free(&file->text);
    array_free(&bundle->files);
    arena_free(&bundle->arena);
}
