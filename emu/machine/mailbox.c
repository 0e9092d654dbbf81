#include "emu/machine/mailbox.h"

Letter *letter_create(PostOffice *post, uint32_t count) {
    Letter *letter = allocate(1, sizeof *letter + count * sizeof(uint64_t));
    letter->count = count;
    letter->older = post->newest;
    if (post->newest)
        post->newest->newer = letter;
    post->newest = letter;
    post->letters++;
    post->words += count;
    return letter;
}

void letter_destroy(PostOffice *post, Letter *letter) {
    if (post->newest == letter)
        post->newest = letter->older;
    if (letter->newer)
        letter->newer->older = letter->older;
    if (letter->older)
        letter->older->newer = letter->newer;
    post->letters--;
    post->words -= letter->count;
    free(letter);
}

static LetterQueue *queue_for(Mailbox *mailbox, uint32_t source, Channel channel) {
    array_each (queue, mailbox)
        if (queue->first->source == source && queue->first->channel == channel)
            return queue;
    return NULL;
}

void mailbox_put(Mailbox *mailbox, Letter *letter) {
    LetterQueue *queue = queue_for(mailbox, letter->source, letter->channel);
    if (queue)
        queue->last = queue->last->next = letter;
    else
        array_push(mailbox, (LetterQueue){letter, letter});
}

Letter *mailbox_take(Mailbox *mailbox, uint32_t source, Channel channel) {
    LetterQueue *queue = queue_for(mailbox, source, channel);
    if (!queue)
        return NULL;
    Letter *letter = queue->first;
    queue->first = letter->next;
    if (!queue->first)
        *queue = mailbox->items[--mailbox->count];
    return letter;
}
