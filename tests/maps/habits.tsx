<?xml version="1.0" encoding="UTF-8"?>
<tileset name="habits" tilewidth="8" tileheight="8" tilecount="3" columns="3">
 <image source="missing.png" width="24" height="8"/>
 <tile id="0"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="1"><properties><property name="collides" type="bool" value="true"/><property name="isDeadly" type="bool" value="true"/></properties></tile>
 <tile id="2"><properties><property name="collides" type="bool" value="false"/></properties></tile>
</tileset>
