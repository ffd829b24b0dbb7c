<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/mayfly/Mayfly/fields">
    <file preprocess="xml-stripblanks">field-row.ui</file>
    <file preprocess="xml-stripblanks">subject-title.ui</file>
    <file>fields.css</file>
  </gresource>
</gresources>
