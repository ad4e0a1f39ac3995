// The first-parent commits of each release branch, oldest first, from the one at which it left main.
// The commits of a group behave alike; a group starts at a commit that a timeline in behaviour/ names.
// `npm run commits` writes this file.
export const BRANCHES = {
  "4.16": [
    // As it branched
    `90660896d c2bd74b90 53f3e1eef 03b4015da b118fb4e8 6cde409a6`,
    // Changes builtIn
    `e03a9a494 9e4a1f5f4 699553055 031dda584 bb771f755`,
    // Changes templates
    `eca01e95e 8c4afe087 73d5f16fd 1ec936b65 d70a17fc8 13f7d9d68 3fa871379 6c5920917`,
    // Changes bootstrap
    `a4756652d f57a679a9`,
    // Changes kubelet
    `08b8f5d68 1743d1c4b 64434515d d0ce9ec93 2c70c1155 4532a85a6 98c3e5342 da3a6e343 0cf3960e7 6a425abbe 4f6c77824
     6f827c3d8 302f95c6d 92b503eb5 f0ed62578 20e767851 439f25084 dec56a400 4bb336491 64460169e 43fa57ca4`,
    // Changes builtIn
    `5ce1c7c6b adc9ad759 79e96b088 9e721f05c 4791e3c36 555650f14`,
    // Changes pools
    `4da8e68d7 5d36a5be7 824efb659 b9e339292`,
    // Changes builtIn
    `1c575a333 acb5acfbb b5dc445d6 186b988e0 8600a368d 4e8c9e662 5bf5314f7 d00398e9d e789b3130 227d9814b 19d2a0275
     2b6c91493 0964bc8a9 b07226a88 ccc42e8a2 4aeec1179 cf0e2b441 cbd3b1f2d 3cc8a2843 4a1bf451e 742e9c5eb dc686507c
     830537df7 f50859760 3a68aa66d 7073c4fc0 67c9ad546 db322cdf1 78fbacbd0 c71a1a31b 929572e3a a788e38bf 7327bb235`,
  ],
  "4.17": [
    // As it branched
    `07d2cdaa0`,
    // Changes builtIn
    `ae00dbdb3`,
    // Changes builtIn
    `801e9b6cf 34406f7b9`,
    // Changes builtIn
    `120a89f42 f30761f4c bd740d27b f5481ee75 6ddb7a3bd eac042111 750fd685e b170ad094 858c0a2e5 8432c7310 537c059ca
     06eb3dd9b d27913490 d75b63db3 21453ea63 378b235c3 6308e62a4 aece6973c`,
    // Changes builtIn
    `c1e222368 bebf7523b 5ea53a326 39e1cd3c3`,
    // Changes runtime
    `fd148574a`,
    // Changes runtime
    `f5d2289db 911e8829e 119a374e9`,
    // Changes runtime
    `d7c30c8b0 c5dc36a12 3594c4b2e 830665b0c 11006a412`,
    // Changes pools
    `263e1e421`,
    // Changes builtIn
    `467061987 96ecb76da b291c85cb 3da4faa0a 0f85e35a0 c83ca740e a2af041b7 e7ebb65f6 e22d6adfd 1d0d635f2 6fd7f2d74
     143ea7b41 95ff6412b 8c86422ff 7d73a3aa1 95b720def ae7f1c03d b25916385 71ba6e6af 38a0440cd 46e9ceaee 4e76649e3
     1d8b1fc57 f54ce415b ca153699a 3027d0786 5f8e2a122 e08fdb191 62605c08b 55c3b21da ffdcebe06 6728dcc85 9c354af45
     139c1c209 b7c429157 b9443dca6 d683459ef 3dd385cc3 8b78e352d 101eac01d f367312c9 ba7a2ae01 61472d423 6c210e2c3
     b1322e488 ddfedfcc8 0ba59a8ec 247c2c7ff 1b370d915 74a1f341b dd398f82b 039f9834a d5096274e 4170e270e 6f05bc555
     46fbee881 b26f17094 1f2c98597 3bdd678e8`,
  ],
  "4.18": [
    // As it branched
    `c761b7cab 434269de7 2bc91afa0 a7a6d60e9 b05eb03a9 c9bd3ae71 a964f19a2`,
    // Changes builtIn
    `0672e1261`,
    // Changes runtime
    `8f7a3b8d1 da8e8b51f c3c615e27`,
    // Changes pools
    `158c393d6 c4babd8a0 d6090f112`,
    // Changes builtIn
    `79f41f16b 120ba6745 965278a90 83031233b d3aff4596 7f706b7a3 7c298166c faaa3d9ae de723aa6d c0e95912c 9f18ef9ca
     afbd4c6e8 4bcd4e66d 46eed2bde 805bc69d1 bfc4c6352`,
    // Changes builtIn
    `28740b628 85ff8f1f6 20f266045 c3b71f5aa 1e7242ed5 fe6668121 4a7266be4 b927430d6 b595404c9 752a5a22e 4ed95576e
     57836ffd4 07d60583b b8812f631 033e1dc48 7c8951130 c2a7575bd`,
    // Changes api, layering
    `42bf13fc3 231e9dbdd 72398e943 89d3f295e 00143af1a 255436ecb efe259e04 d0ab67e86 74df36f0f 5537a4cde 42e953adc
     4c332c431 172855711 d4462a19e a91d9a82c b80d590e9 240e315c2 f8096ce06 6cabdc146 4929be38a b1595beee e009cca39
     8ed189ee8 fcf8f2549 0f7ca82c3 86f5e905d ca2de0f71 6027b8f9b bb2aa8517 42fb22473 a51e963bd 9e588a131 0b0569287
     d4eb710b1 0426a8390 8575e08bb dce8708db 6224ee468 8e8d70cd2 393b8dc2c a72592f88 cdf271160 ddf9a0587 7d117b24b
     1dd69a37a e50d6556b db4d6ab9e 0d4013875 cfdb3056f 33b3550f9 885034494 cf863831d cb086bddf a362b5965 f313997e0`,
  ],
  "4.19": [
    // As it branched
    `e44d38068 35e6ec8fb a9859b62f e9e9d5e3c 18f1c3de1 cdf75d4f4 7cfebeab5 6682dd1e9 aae92b4db 7ef676ce0 e0157446e
     5c50f179c d7190b4e5 bccdc7e73 70025364a 3918ab8e0 3322f6dda 37599558c c94c46835 70a5c8efd 7df542080 023231898
     1fb703546 e5bb80c19 ae1506cbf dbaf702e5 3bbb096fc e00a00da7 a297a545c 1b3ce4ea5 103a451c2 366ecc0d6 f56b7903b
     1cc3b020c 1a3a559a1 37499cebe 9c2ef56a1 ff3c19a3d ca1d6fab1 32faa3caa 7f7769181 85d115443 3e08c8dfb 673c0bd6b
     21f507d53 49dbecf4b 999097f92 d9ae23212 0144964ad 8917be009 6fd31b7e4 1953be053 7681914ba c5f035704 b40553502
     25321abfd c0be89acf 46e726de8 91ec81a08 1d699383b 5f71dee90 3566e363b c444935fb d525adfac 351baf7bc 2d175e17b
     c7b7e157e 5bad8a0ae 27993cf19 18f009eeb 9c50d5330 c6d2a0384 df828dfef 6ac8d2ebf 8ae22ee4b 5cbbb2493 4aeb83b01`,
    // Changes builtIn
    `21704db03 6cee7bf03 64f0f44ef 7217c9a97 09ddec72f 2a19fa0e6 db6eb19fb 2af792edf 4aeaabfbb c660c9011 60bbe3be6
     9c5e83426 3706c1e3a 1a6905d98`,
  ],
  "4.20": [
    // As it branched
    `7a56cf004 0984b6ae3 73c8ce43d feec989e1 1e4bcd63e ce66fd835 c258b4ed3 d707114bc 671fb37e1 58f14fc5d`,
    // Changes builtIn
    `6fbc37664 9f4ddbde3 8d409e0fb 763fec8e2 f587a1bfb 04d7cb3b3 d239f7a5e a94ae791d b9dbf3964 0c5862836 f353bfb74
     50712a057 e2499c0d1 1f11aef23 5d2df555d`,
    // Changes kubelet
    `0a8e1230d 5fe9249e1 d6ee32f27 2a29ea49e bb066c315 3eb8e4874 8d095e429 5c5e056e2 bf69ce39d 8af0c84e6 117708020`,
    // Changes runtime
    `930bff171`,
    // Changes builtIn
    `8ec7a6007 b5dfc8d21 4593e456f bc34da427 035a7f3c1 4588f3147 e4c489e1f 0999f17f6 ae06ef93b 53228343a ecf42ae87
     3c22f7928 84e7b630e 19030d263 47f908055 3f50b59c1 1b7938939 bb337c586 662f6899c 7a70444e6 3ca2b86a9 828404095
     020d3139e 30c659cb9 64a50c077 d4c607342 c19e5dc0e 1421b8d8b 63e2435e6 2d25c90c0 52be97e95 63198fdeb 99791082a
     ec52ebffd fbb572bf5 589e7a58f 2ec932158`,
    // Changes kubelet
    `a271df11d 1bee530c4 d0d6ce62b 109d1ad8b 3d639db86 83c111ceb 51f9b31f3 9bcea0843 386bb7939 eb72ebdbf b65072348
     375d006a2 5824eb86b 697b90991`,
    // Changes builtIn
    `089ca7ab5 006db73ed 4b444dec0 7c3736084 c3d36d507 1f1efae77 38d156283 3cfcf6c81 acca83682 afed09939`,
  ],
  "4.21": [
    // As it branched
    `5edd33dbd`,
    // Changes builtIn
    `4a8a503c3 28e679c9b 251c4bdf9 6138c094c 4334df8b6`,
    // Changes builtIn
    `854231271 eab8654c0 f20ca236f 4b9b8a974 2b4dd60a6 4862395f5 efa97c917 b84894a21 4fb71e2e7 a3c57fb56 f4b5ea33f
     c3866b265 b4093500a 75c9f480e`,
    // Changes builtIn
    `7de0646ae`,
    // Changes images, templates, pools
    `b59e48e72 21a928eca 074b3c095 fb967e88b 71b6d6f0c a42dfde39 8c85df11b 2b0caa01c ffb69fe70 e72a3111e 1a10b6028
     11e313d75 1b4245737 066e88fec a2530e2fd 6a22cc048 5b0cdfd21 d598f1502 042006de3 048250d68 bc74feed8 a2e5802f1
     c178c8299 6053d1a72 1a0b9eee5 edff0a803 66a56d4b6 8ab8824c5 eae79a47c 0e0d3ab93 2ba5a372f 5aabf7ccb 0422a1dcd
     340c3847f 67bc7c608 507538ada 9df79499f 2c0684f4d 59524130b 671cdb953 a3ff1c58e cb16576a2 45a196b7b 52ada8cd2
     3bbd3e775 64141e663 b0e530242 91555ff6c 2a6f8182a 0800eb5ec`,
    // Changes builtIn
    `79d91bf9a afbe2d9ef 0ba66a27b b2a0caa86 9b70a6c76 db84d8368`,
  ],
  "4.22": [
    // As it branched
    `449e78f7e fcd5d4868 efd28f77a eadf8329c 468321755 6e4add56a 467a64855 f72cd29b7 94701d54d e845091c3 7ed06126b
     468d186eb`,
    // Changes runtime
    `65804f01d abe61bbbc 06955e7bd ac4d6ebcf e89aae756 487334b7e`,
    // Changes builtIn
    `6a6d654f0 073062190 b7a8bf128 e7f6de3c2 864d1bc04 fca921692 23416da8a c7abfa0bd 6ff546c6b 32cab6884 ab81640d1
     1ff3cee1f f1f52f43c d5fd04f92 2aa6494bd 6202afb05 5b6c65120 5de248b6d 2b3a5320b 4f4c5b48c 08af7a3d3 a250b8270
     0abab3fcd 3f305d23f 78a9eabe1 1e10f9676 10891f541 4e1ab77b5 253c6cb69 83f1ed9a7 4c94ffcb7 17e43dbfc ffd7a6e11`,
    // Changes builtIn
    `004b6989a 5c68386d0 37afb4772 d8c792c59 9f5f39ea8 67efe85db e4e217676 c8a5b7b94 52dbeccf9 322f9cead bc792586e
     287a66df8 2c659b50e 70f71a63e`,
    // Changes builtIn
    `c038cef79 2c3878086 464f0b06a 54660b790 7d862ad87 0f69adf43`,
    // Changes runtime
    `be2cdd92d a5cba274a 19b3e93af 049a4ada9 90783b6fc 533a354c8 f61b92fe8 53af8dcf0 3ca7121d1 690179394 835832994`,
    // Changes kubelet
    `ee51e6ac9 9027c94cd`,
  ],
} as const;
