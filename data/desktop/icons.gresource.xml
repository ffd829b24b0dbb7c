<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/mayfly/Mayfly/icons/scalable/apps">
    <file>app.mayfly.Mayfly.svg</file>
    <file>app.mayfly.Mayfly-symbolic.svg</file>
  </gresource>
</gresources>
