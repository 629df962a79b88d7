<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>io.kneepoint.kneepoint</id>
  <name>Kneepoint</name>
  <summary>Find how much load a system takes, and size its hardware</summary>
  <summary xml:lang="ru">Узнайте, какую нагрузку выдерживает система, и подберите оборудование</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <description>
    <p>
      Kneepoint raises load in stages on HTTP, SSE, WebSocket and WebRTC servers, charts CPU, loss and latency live,
      finds where they degrade, and turns the healthy stages into a sizing table. When a measurement cannot be
      trusted, it says why and leaves it out.
    </p>
  </description>
  <launchable type="desktop-id">kneepoint.desktop</launchable>
  <provides>
    <binary>kneepoint</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
