<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/mayfly/Mayfly/triggers">
    <file preprocess="xml-stripblanks">card-body.ui</file>
    <file preprocess="xml-stripblanks">card-list.ui</file>
    <file preprocess="xml-stripblanks">card-menu.ui</file>
    <file preprocess="xml-stripblanks">card.ui</file>
    <file preprocess="xml-stripblanks">triggers-panel.ui</file>
    <file>triggers.css</file>
  </gresource>
</gresources>
