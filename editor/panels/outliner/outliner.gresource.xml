<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/mayfly/Mayfly/outliner">
    <file>outliner.css</file>
    <file preprocess="xml-stripblanks">outliner-row.ui</file>
    <file preprocess="xml-stripblanks">outliner.ui</file>
  </gresource>
</gresources>
