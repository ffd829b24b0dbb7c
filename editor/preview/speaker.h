/* Plays a level's sounds. A run never depends on it: a sound that cannot be played is only reported.
 *
 * Properties: "muted", which a GPropertyAction can toggle.
 * Signals:
 *   "started" (const char *path)
 *   "failed" (const char *message)  once for each file, until it has played again */

#pragma once

#include "preview/preview.h"

G_BEGIN_DECLS

#define MAYFLY_TYPE_SPEAKER (mayfly_speaker_get_type ())
G_DECLARE_FINAL_TYPE (MayflySpeaker, mayfly_speaker, MAYFLY, SPEAKER, GObject)

MayflySpeaker *mayfly_speaker_new (void);

/* Plays the sounds that @preview passes in play, and falls silent when it pauses or jumps. */
MayflySpeaker *mayfly_speaker_new_for_preview (MayflyPreview *preview, MayflyDocument *document);

/* @volume is a linear gain, which above 1 counts as 1. Too many sounds at once push out the oldest. */
void mayfly_speaker_play (MayflySpeaker *self, const char *path, double volume);

void mayfly_speaker_stop (MayflySpeaker *self);

G_END_DECLS
