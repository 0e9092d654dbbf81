// A session's labels, memory and registers.
#include "emu/library/session.h"

#include "emu/debug/names.h"

#include <inttypes.h>
#include <strings.h>

static ChimeStatus find(ChimeSession *session, const char *label, uint64_t *address,
                        uint64_t *size) {
    NamedArray array;
    if (!session_has_program(session))
        return CHIME_BAD_CALL;
    if (!find_array_named(&session->image, label, &array))
        return session_refuse(session, "the program has no data label '%s'", label);
    if (address)
        *address = array.location.first;
    if (size)
        *size = array.size;
    return CHIME_OK;
}

ChimeStatus chime_find(ChimeSession *session, const char *label, uint64_t *address,
                       uint64_t *size) {
    session_enter(session);
    return session_leave(session, find(session, label, address, size));
}

static bool has_node(ChimeSession *session, uint32_t node) {
    if (!session_has_program(session))
        return false;
    uint32_t count = machine_node_count(session->machine);
    if (node >= count)
        session_refuse(session, "there is no node %" PRIu32 "; the last is %" PRIu32, node,
                       count - 1);
    return node < count;
}

static ChimeStatus refuse_range(ChimeSession *session, uint64_t address, size_t size) {
    uint64_t memory = (uint64_t)session->settings.memory_bytes;
    if (address <= memory && size <= memory - address)
        return session_refuse(session, "the nodes have used all the memory that a run may have");
    return session_refuse(session,
                          "%zu bytes at address %" PRIu64
                          " do not lie in memory, which has %" PRIu64 " (memory_bytes)",
                          size, address, memory);
}

ChimeStatus chime_read(ChimeSession *session, uint32_t node, uint64_t address, void *bytes,
                       size_t size) {
    session_enter(session);
    if (!has_node(session, node))
        return session_leave(session, CHIME_BAD_CALL);
    bool is_done = machine_read(session->machine, node, address, bytes, size);
    return session_leave(session, is_done ? CHIME_OK : refuse_range(session, address, size));
}

ChimeStatus chime_write(ChimeSession *session, uint32_t node, uint64_t address, const void *bytes,
                        size_t size) {
    session_enter(session);
    if (!has_node(session, node))
        return session_leave(session, CHIME_BAD_CALL);
    bool is_done = machine_write(session->machine, node, address, bytes, size);
    return session_leave(session, is_done ? CHIME_OK : refuse_range(session, address, size));
}

static ChimeStatus read_register(ChimeSession *session, uint32_t node, const char *name,
                                 uint32_t element, uint64_t *bits) {
    if (!has_node(session, node))
        return CHIME_BAD_CALL;
    const char *(*name_of)(Register) = image_isa(&session->image)->register_name;
    Register id = REGISTER_R0;
    while (id <= REGISTER_VLR && strcasecmp(name_of(id), name) != 0)
        id++;
    if (id > REGISTER_VLR)
        return session_refuse(session, "there is no register '%s'", name);
    int64_t elements = register_has_elements(id) ? session->settings.mvl : 1;
    if (element >= elements)
        return session_refuse(session, "%s has no element %" PRIu32 "; its last is %" PRId64,
                              name_of(id), element, elements - 1);
    *bits = machine_register(session->machine, node, id, element);
    return CHIME_OK;
}

ChimeStatus chime_register(ChimeSession *session, uint32_t node, const char *name, uint32_t element,
                           uint64_t *bits) {
    session_enter(session);
    return session_leave(session, read_register(session, node, name, element, bits));
}
