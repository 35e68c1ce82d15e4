<?xml version="1.0" encoding="UTF-8"?>
<!-- No key or button bindings: every event reaches the app. -->
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <focus><focusNew>yes</focusNew></focus>
  <placement><policy>Smart</policy><center>yes</center></placement>
  <desktops><number>1</number></desktops>
  <keyboard/>
  <mouse><context name="Root"/></mouse>
  <applications>
    <application class="*"><focus>yes</focus></application>
  </applications>
</openbox_config>
