/* The heading of a panel: the icon, name and type of what it shows. */

#pragma once

#include "panels/fields/subject.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define MAYFLY_TYPE_SUBJECT_TITLE (mayfly_subject_title_get_type ())
G_DECLARE_FINAL_TYPE (MayflySubjectTitle, mayfly_subject_title, MAYFLY, SUBJECT_TITLE, GtkBox)

void mayfly_subject_title_show (MayflySubjectTitle *self, MayflySubject *subject);

G_END_DECLS
