<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="broker-lab-{id}" version="1" xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2" xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
<metadata><schema>ADL SCORM</schema><schemaversion>1.2</schemaversion></metadata>
<organizations default="course"><organization identifier="course"><title>{title}</title>
<item identifier="exercise" identifierref="lab"><title>{title}</title></item>
</organization></organizations>
<resources><resource identifier="lab" type="webcontent" adlcp:scormtype="sco" href="launch.html">
<file href="launch.html"/><file href="launch.js"/><file href="lab.html"/>
</resource></resources>
</manifest>
