<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/mayfly/Mayfly/widgets">
    <file>widgets.css</file>
  </gresource>
</gresources>
