#include "emu/debug/debugger.h"

void debugger_start(Debugger *debugger, const Image *image, Machine *machine, HistoryLimits limits,
                    const volatile sig_atomic_t *interrupt) {
    *debugger = (Debugger){.image = image};
    History *history = &debugger->history;
    history_start(history, machine, limits, interrupt);
    while (!at_instruction(history, &history->now) && !machine_result(history->now.machine))
        history_advance(history, &history->now, history->now.position + 1, NULL);
    debugger->start = history->now.position;
    debugger_focus(debugger, (Thread){0});
}

void debugger_free(Debugger *debugger) {
    if (debugger->paused)
        journey_free(debugger->paused);
    history_free(&debugger->history);
    points_free(&debugger->points);
}

void debugger_restart(Debugger *debugger) {
    history_restart(&debugger->history);
    history_seek(&debugger->history, debugger->start);
    points_silence(&debugger->points);
    debugger->may_break_here = false;
    debugger_focus(debugger, (Thread){0});
}

void debugger_focus(Debugger *debugger, Thread thread) {
    const Machine *machine = debugger->history.now.machine;
    const RunResult *result = machine_result(machine);
    bool is_done = result && result->status == STATUS_HALTED;
    thread.is_handler &= !is_done && same_thread(thread, machine_running(machine));
    debugger->focus = thread;
    debugger->home =
        (Home){debugger->history.now.position, history_milestone(&debugger->history, thread),
               debugger->points.last_number};
    debugger->cycle = is_done ? result->timing.cycles
                      : debugger_focus_has_halted(debugger)
                          ? debugger_focus_cycles(debugger)
                          : timing_now(&debugger_node(debugger)->timing);
}

int64_t debugger_focus_cycles(const Debugger *debugger) {
    const RunResult *result = machine_result(debugger->history.now.machine);
    return result ? result->nodes[debugger->focus.node].timing.cycles
                  : finishing_cycle(debugger_node(debugger));
}

bool debugger_is_over(const Debugger *debugger) {
    const RunResult *result = machine_result(debugger->history.now.machine);
    return result && (result->status != STATUS_HALTED || debugger->cycle >= result->timing.cycles);
}

bool debugger_focus_has_halted(const Debugger *debugger) {
    return !debugger->focus.is_handler &&
           machine_node_state(debugger->history.now.machine, debugger->focus.node, NULL) ==
               NODE_HALTED;
}

// With a delay slot, it is the slot that leaves.
int call_depth_change(const Node *node) {
    const Image *image = node->core.image;
    if (node->next == image->code.count)
        return 0;
    bool is_delayed = image_flow_after(image, node->next)->delayed;
    if (is_delayed && !node->delay_slot.is_open)
        return 0;
    Description flow = image_describe_flow_after(image, node->next);
    if (flow.flow != FLOW_INDIRECT)
        return flow.flow == FLOW_CALL;
    uint32_t target = node->delay_slot.target;
    bool lands = is_delayed || image_code_index(image, core_scalar(&node->core, flow.a), &target);
    Description before = lands && target ? image_describe_flow_after(image, target - 1) : flow;
    // In compiled code, a tail call or a switch may land behind a call that never returns.
    bool follows_call = before.flow == FLOW_CALL && (!image->is_linked || before.written == flow.a);
    return flow.a == image_isa(image)->link || follows_call ? -1 : 0;
}

void list_calls_and_returns(const Image *image, Instructions *found) {
    for (uint32_t i = 0; i < image->code.count; i++) {
        ControlFlow flow = image_describe_flow_after(image, i).flow;
        if (flow == FLOW_CALL || flow == FLOW_INDIRECT)
            array_push(found, i);
    }
}
