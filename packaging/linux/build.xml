<?xml version="1.0" encoding="UTF-8"?>
<project name="linux">
  <property name="app.name" value="tidemark"/>
  <property name="app.description" value="Explorer for the change data feed of Delta Lake tables"/>
  <property name="image" location="${out}/tidemark"/>
  <property name="launcher" location="${image}/bin/tidemark"/>

  <target name="image" depends="class-list">
    <app-image icon="tidemark-256.png"/>
    <copy file="linux/launcher.sh" tofile="${image}/bin/tidemark" overwrite="true"/>
    <delete file="${image}/lib/libapplauncher.so"/>
    <!-- A copy of java, so that the process has the app's name. -->
    <copy file="${image}/lib/runtime/bin/java" tofile="${image}/lib/runtime/bin/tidemark"/>
    <copy file="linux/tidemark.desktop" todir="${image}/lib"/>
    <chmod perm="755" dir="${image}" includes="**/bin/*"/>
    <exec executable="chmod" failonerror="true">
      <arg line="-R u+w,go=u-w"/>
      <arg file="${image}"/>
    </exec>
  </target>

  <target name="installers" depends="image">
    <exec executable="tar" dir="${out}" failonerror="true">
      <arg line="--owner=0 --group=0 --gzip --create --file"/>
      <arg file="${download}.tar.gz"/>
      <arg value="tidemark"/>
    </exec>
    <installer type="deb">
      <!-- Every dpkg reads xz. Jars hardly shrink, so a higher level would only take longer. -->
      <env key="DPKG_DEB_COMPRESSOR_TYPE" value="xz"/>
      <env key="DPKG_DEB_COMPRESSOR_LEVEL" value="1"/>
      <arg value="--resource-dir"/>
      <arg file="linux/deb"/>
      <arg value="--license-file"/>
      <arg file="../LICENSE"/>
    </installer>
  </target>
</project>
