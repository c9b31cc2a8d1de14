<?xml version="1.0" encoding="UTF-8"?>
<!-- The steps that every system shares. Each system's own are in its folder. Maven's installer profile runs this. -->
<project name="installer" xmlns:if="ant:if">
  <property environment="env"/>
  <property name="out" location="${project.build.directory}/installer"/>
  <property name="work" location="${project.build.directory}/installer-work"/>
  <property name="icons" location="../icons"/>

  <!-- Installers take only numbers, so a suffix such as -SNAPSHOT goes. -->
  <loadresource property="version">
    <string value="${project.version}"/>
    <filterchain>
      <replaceregex pattern="-.*" replace=""/>
    </filterchain>
  </loadresource>
  <condition property="processor" value="arm64" else="x64">
    <os arch="aarch64"/>
  </condition>
  <condition property="system" value="windows">
    <os family="windows"/>
  </condition>
  <condition property="system" value="macos" else="linux">
    <os family="mac"/>
  </condition>
  <property name="download" location="${out}/tidemark-${version}-${system}-${processor}"/>

  <macrodef name="jpackage">
    <element name="arguments" implicit="true"/>
    <sequential>
      <exec executable="${java.home}/bin/jpackage" failonerror="true">
        <arg value="--name"/>
        <arg value="${app.name}"/>
        <arg line="--app-version ${version} --vendor Tidemark --copyright 'The Tidemark authors'"/>
        <arg value="--description"/>
        <arg value="${app.description}"/>
        <arguments/>
      </exec>
    </sequential>
  </macrodef>

  <macrodef name="app-image">
    <attribute name="icon"/>
    <element name="more" implicit="true" optional="true"/>
    <sequential>
      <jpackage>
        <arg line="--type app-image --main-jar tidemark.jar"/>
        <arg line="--java-options -XX:MaxRAMPercentage=50"/>
        <arg line="--java-options -Dfile.encoding=UTF-8"/>
        <arg value="--input"/>
        <arg file="${work}/app"/>
        <arg value="--runtime-image"/>
        <arg file="${work}/runtime"/>
        <arg value="--icon"/>
        <arg file="${icons}/@{icon}"/>
        <arg value="--dest"/>
        <arg file="${out}"/>
        <more/>
      </jpackage>
      <!-- Only a jar that is run with -jar gets its manifest's Add-Opens, which Spark needs. -->
      <replaceregexp flags="gm" match="^app\.classpath=.*\R" replace="">
        <fileset dir="${image}" includes="**/*.cfg" excludes="**/runtime/"/>
      </replaceregexp>
      <replace dir="${image}" includes="**/*.cfg" excludes="**/runtime/" failOnNoReplacements="true"
               token="app.mainclass=app.tidemark.Main" value="app.mainjar=$APPDIR/tidemark.jar"/>
    </sequential>
  </macrodef>

  <!-- jpackage names an installer in each system's own way. This gives it the name that all downloads have. -->
  <macrodef name="installer">
    <attribute name="type"/>
    <element name="more" implicit="true" optional="true"/>
    <sequential>
      <jpackage>
        <arg line="--type @{type}"/>
        <arg value="--app-image"/>
        <arg file="${image}"/>
        <arg value="--dest"/>
        <arg file="${work}/made"/>
        <more/>
      </jpackage>
      <move tofile="${download}.@{type}">
        <fileset dir="${work}/made" includes="*.@{type}"/>
      </move>
    </sequential>
  </macrodef>

  <target name="parts">
    <delete dir="${out}" removeNotFollowedSymlinks="true"/>
    <delete dir="${work}" removeNotFollowedSymlinks="true"/>
    <copy file="${project.build.directory}/tidemark.jar" todir="${work}/app"/>
    <copy file="../LICENSE" todir="${work}/app"/>
    <!-- From Maven's own list, since target/lib may still hold the libraries of an earlier build. -->
    <copy todir="${work}/app/lib" flatten="true">
      <restrict>
        <path refid="maven.runtime.classpath"/>
        <name name="*.jar"/>
      </restrict>
    </copy>
    <exec executable="${java.home}/bin/jlink" failonerror="true">
      <arg value="@${basedir}/jlink.options"/>
      <arg value="--output"/>
      <arg file="${work}/runtime"/>
    </exec>
  </target>

  <import file="${system}/build.xml"/>
</project>
