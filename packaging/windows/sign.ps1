# Signs the files that a pattern matches, with the PFX file in WINDOWS_CERTIFICATE_FILE.
param([Parameter(Mandatory)] [string] $Pattern)
$ErrorActionPreference = 'Stop'

$signtool = Get-ChildItem "${env:ProgramFiles(x86)}\Windows Kits\10\bin\*\x64\signtool.exe" | Select-Object -Last 1
foreach ($file in Get-ChildItem $Pattern) {
  # jpackage leaves its launchers read-only.
  $file.IsReadOnly = $false
  & $signtool.FullName sign /fd SHA256 /td SHA256 /tr $env:WINDOWS_TIMESTAMP_URL /d Tidemark `
    /f $env:WINDOWS_CERTIFICATE_FILE /p $env:WINDOWS_CERTIFICATE_PASSWORD $file.FullName
  if ($LASTEXITCODE -ne 0) { throw "Could not sign $($file.FullName)" }
}
