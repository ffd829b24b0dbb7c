<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/mayfly/Mayfly/problems">
    <file>problems.css</file>
    <file preprocess="xml-stripblanks">problem-row.ui</file>
    <file preprocess="xml-stripblanks">problems.ui</file>
  </gresource>
</gresources>
