<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="mayfly">
  <schema id="app.mayfly.Mayfly" path="/app/mayfly/Mayfly/">
    <key name="window-size" type="(ii)">
      <default>(1280, 720)</default>
      <summary>The size of a new window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether a new window is maximized</summary>
    </key>
    <key name="outliner-width" type="i">
      <default>230</default>
      <summary>The width of the outliner</summary>
    </key>
    <key name="inspector-width" type="i">
      <default>350</default>
      <summary>The width of the inspector</summary>
    </key>
    <key name="timeline-height" type="i">
      <default>130</default>
      <summary>The height of the timeline</summary>
    </key>
    <key name="color-scheme" type="s">
      <choices>
        <choice value="system"/>
        <choice value="light"/>
        <choice value="dark"/>
      </choices>
      <default>"system"</default>
      <summary>Whether windows are light or dark</summary>
    </key>
    <key name="view" type="a{sv}">
      <default>{}</default>
      <summary>How the canvas is set</summary>
      <description>The states of the window's view actions, by name: the grid, names, colouring, snapping, axes and sound.</description>
    </key>
    <key name="recent-files" type="aay">
      <default>[]</default>
      <summary>The levels opened or saved lately, the latest first</summary>
    </key>
    <key name="exports" type="a(ayayb)">
      <default>[]</default>
      <summary>Where levels export to</summary>
      <description>The path of a level, that of its export, and whether every save exports.</description>
    </key>
  </schema>
</schemalist>
