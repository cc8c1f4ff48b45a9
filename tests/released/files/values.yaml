"Amount": "250.50"  # text
# "Buyer": ""  # signature
