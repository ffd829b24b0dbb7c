<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/mayfly/Mayfly/widgets">
    <file preprocess="xml-stripblanks">color-field.ui</file>
    <file preprocess="xml-stripblanks">fold.ui</file>
    <file preprocess="xml-stripblanks">picker.ui</file>
    <file preprocess="xml-stripblanks">picker-popover.ui</file>
    <file>widgets.css</file>
  </gresource>
</gresources>
