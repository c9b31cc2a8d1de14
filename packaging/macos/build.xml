<?xml version="1.0" encoding="UTF-8"?>
<project name="macos">
  <property name="app.name" value="Tidemark"/>
  <property name="app.description" value="Explorer for the change data feed of Delta Lake tables"/>
  <property name="image" location="${out}/Tidemark.app"/>
  <!-- Nothing can be added to a signed app, so it has no class-data archive. -->
  <property name="sealed" value="true"/>

  <macrodef name="sign">
    <attribute name="file"/>
    <sequential>
      <exec executable="bash" failonerror="true">
        <arg file="macos/sign.sh"/>
        <arg file="@{file}"/>
      </exec>
    </sequential>
  </macrodef>

  <target name="image" depends="class-list">
    <app-image icon="tidemark.icns">
      <arg line="--mac-package-identifier app.tidemark --mac-package-name Tidemark --mac-app-category developer-tools"/>
    </app-image>
    <sign file="${image}"/>
  </target>

  <target name="installers" depends="image">
    <installer type="dmg">
      <arg line="--mac-package-identifier app.tidemark"/>
      <arg value="--icon"/>
      <arg file="${icons}/tidemark.icns"/>
    </installer>
    <sign file="${download}.dmg"/>
  </target>
</project>
