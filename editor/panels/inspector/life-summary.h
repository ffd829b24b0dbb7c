/* The head of the lifecycle section: the envelope of the subject's zones, and what it means in words. */

#pragma once

#include "panels/fields/subject.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define MAYFLY_TYPE_LIFE_SUMMARY (mayfly_life_summary_get_type ())
G_DECLARE_FINAL_TYPE (MayflyLifeSummary, mayfly_life_summary, MAYFLY, LIFE_SUMMARY, GtkBox)

GtkWidget *mayfly_life_summary_new (MayflySubject *subject);

G_END_DECLS
