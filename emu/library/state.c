// A session's labels, memory and registers.
#include "emu/library/session.h"

#include "emu/debug/names.h"

#include <inttypes.h>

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
    Location location;
    if (!locate_register(&session->image, name, &location))
        return session_refuse(session, "there is no register '%s'", name);
    Scope scope = {session->machine, {node}};
    location = location_fixed(scope, location);
    if (element >= location.count)
        return session_refuse(
            session, "%s has no element %" PRIu32 "; its last is %" PRIu64,
            location.id == REGISTER_FLAG ? name : register_label(&session->image, location.id),
            element, location.count - 1);
    *bits = location.id == REGISTER_FLAG
                ? location_read(scope, location, 0).bits
                : machine_register(session->machine, node, location.id, element);
    return CHIME_OK;
}

ChimeStatus chime_register(ChimeSession *session, uint32_t node, const char *name, uint32_t element,
                           uint64_t *bits) {
    session_enter(session);
    return session_leave(session, read_register(session, node, name, element, bits));
}
