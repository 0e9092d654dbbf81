// The slips that students make, each as a change to one instruction of a right program.
#include "emu/grade/authoring/authoring.h"

// Where the instruction branches back to, or SIZE_MAX if it does not.
static size_t back_target(const Image *image, size_t index) {
    Description branch = image_describe(image, index);
    return branch.flow == FLOW_BRANCH && branch.target <= index ? branch.target : SIZE_MAX;
}

static bool branches_back(const Image *image, size_t index) {
    return back_target(image, index) != SIZE_MAX;
}

// The start of the outermost loop around an instruction, or one past it if it is in none.
static size_t loop_start(const Image *image, size_t index) {
    size_t start = index + 1;
    for (size_t i = index; i < image->code.count; i++)
        if (back_target(image, i) < start)
            start = back_target(image, i);
    return start;
}

static bool is_in_loop(const Image *image, size_t index) {
    return loop_start(image, index) <= index;
}

static bool remove_if(bool condition, Image *image, size_t index) {
    if (condition)
        image->code.items[index] = image_isa(image)->nop;
    return condition;
}

static bool writes_mask(const Image *image, size_t index) {
    return image_describe(image, index).written == REGISTER_VM;
}

static bool resets_mask(const Image *image, size_t index) {
    return writes_mask(image, index) && image_describe(image, index).reach == REACH_ALL;
}

// It matters if a mask can be set before it, and a vector instruction follows before the next.
static bool forget_mask_reset(Image *image, size_t index) {
    if (!resets_mask(image, index))
        return false;
    size_t count = image->code.count;
    size_t start = loop_start(image, index);
    bool was_set = false;
    for (size_t i = 0; i < (start <= index ? count : index); i++)
        was_set |= writes_mask(image, i) && !resets_mask(image, i);
    bool is_used = false;
    for (size_t i = index + 1; i < count && !writes_mask(image, i); i++)
        is_used |= image_describe(image, i).is_vector;
    for (size_t i = start; i < index && !writes_mask(image, i); i++)
        is_used |= image_describe(image, i).is_vector;
    return remove_if(was_set && is_used, image, index);
}

static bool ignore_stride(Image *image, size_t index) {
    return image_isa(image)->make_slip(&image->code.items[index], SLIP_NO_STRIDE);
}

static bool count_elements(Image *image, size_t index) {
    return image_isa(image)->make_slip(&image->code.items[index], SLIP_NO_SCALING);
}

static bool swap_operands(Image *image, size_t index) {
    return image_isa(image)->make_slip(&image->code.items[index], SLIP_SWAPPED);
}

static bool keep_length(Image *image, size_t index) {
    return remove_if(image_describe(image, index).written == REGISTER_VLR &&
                         is_in_loop(image, index),
                     image, index);
}

static bool run_once(Image *image, size_t index) {
    return remove_if(branches_back(image, index), image, index);
}

static bool skip_step(Image *image, size_t index) {
    Description step = image_describe(image, index);
    bool gives_values =
        step.is_vector || step.service == SERVICE_LAYER || step.service == SERVICE_OPTIONED_LAYER;
    bool is_one_sided = step.service == SERVICE_SEND || step.service == SERVICE_RECEIVE;
    return remove_if(step.service && gives_values && !is_one_sided, image, index);
}

const Slip slips[] = {
    {"a forgotten mask reset", forget_mask_reset},
    {"a wrong stride", ignore_stride},
    {"elements counted for bytes", count_elements},
    {"VLR left as it was", keep_length},
    {"a loop that runs once", run_once},
    {"swapped operands", swap_operands},
    {"a missing exchange or convolution", skip_step},
    {NULL},
};

bool is_strip_mined(const Image *image) {
    size_t lengths = 0;
    bool loops = false;
    for (size_t i = 0; i < image->code.count; i++) {
        Description instruction = image_describe(image, i);
        if (instruction_writes(&instruction, REGISTER_VLR))
            lengths += lengths < 2 && is_in_loop(image, i) ? 2 : 1;
        loops |= branches_back(image, i);
    }
    return lengths >= 2 && loops;
}
