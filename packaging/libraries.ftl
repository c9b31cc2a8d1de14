<#-- One line for each library: group, artifact, version, licences and home page. The About box reads it. -->
<#list dependencyMap as entry>
<#assign library = entry.getKey()/>
${library.groupId}	${library.artifactId}	${library.version}	${entry.getValue()?join("; ")?replace("\\s+", " ", "r")}	${library.url!""}
</#list>
