nextpdf_mcp:
  temp_dir: agent-output
  read_dirs: [.]
  enabled_tools: [create_pdf, add_text, sign_pdf, verify_signatures, diagnostic.doctor, diagnostic_capabilities]
  risk_level_overrides: { add_text: review }
  document_ttl: 600
  max_documents: 1
  approval: token
  font_dirs: [keys]
  signing_identities:
    accounts: { certificate: keys/chain.pem, key: keys/key.pem }
  trust_roots: [keys/root.pem]
