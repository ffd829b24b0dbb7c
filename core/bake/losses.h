/* What a bake has met and could not hold. */

#pragma once

#include <glib.h>

typedef enum
{
  MF_LOSS_OPACITY,
  MF_LOSS_COLOR,
  MF_LOSS_BILLBOARD,
  MF_LOSS_ADDITIVE,
  MF_LOSS_FLIPBOOK,
  MF_LOSS_TRAIL,
  MF_LOSS_SOUND,
  MF_LOSS_MODEL_MOTION,
  MF_LOSS_NO_MODEL,
  MF_N_LOSSES,
} MfLoss;

typedef struct MfLosses MfLosses;

MfLosses *mf_losses_new (void);
void mf_losses_free (MfLosses *losses);

/* @name: of the node, material or model that it is about, which must outlive @losses */
void mf_losses_add (MfLosses *losses, MfLoss loss, const char *name);

/* Notes a file that cannot be read, or a model that is @drawn without a picture. */
void mf_losses_add_file (MfLosses *losses, const char *name, gboolean drawn, const char *cause);

/* Returns a sentence for each file, and for each kind of loss. */
char **mf_losses_describe (const MfLosses *losses);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MfLosses, mf_losses_free)
